// Runs Arm Compute Library's 2-D and 3-D pooling for opconform. docs/reference/program-protocol.md has the protocol.

#include <arm_compute/core/utils/misc/ShapeCalculator.h>
#include <arm_compute/runtime/NEON/functions/NEPooling3dLayer.h>
#include <arm_compute/runtime/NEON/functions/NEPoolingLayer.h>
#include <arm_compute/runtime/Scheduler.h>
#include <arm_compute/runtime/Tensor.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using namespace arm_compute;
namespace shapes = arm_compute::misc::shape_calculator;

namespace {

using Request = std::map<std::string, std::string>;

struct Refusal {
    std::string reason;
};

std::vector<double> numbers(const std::string &text) {
    std::vector<double> values;
    for (char *next = const_cast<char *>(text.c_str()); *next;) values.push_back(std::strtod(next, &next));
    return values;
}

std::vector<size_t> sizes(const std::string &text) {
    const auto values = numbers(text);
    return {values.begin(), values.end()};
}

// ACL lists the fastest axis first. Every axis is kept: by default ACL drops the slowest ones of length 1, and its
// float average and L2 kernels then give wrong values on some padded inputs that are one row high.
TensorInfo input_info(const Request &request) {
    const auto lengths = sizes(request.at("input0.shape"));
    TensorShape shape;
    for (size_t axis = 0; axis < lengths.size(); axis++) shape.set(axis, lengths[lengths.size() - 1 - axis], false);
    const std::map<std::string, DataType> types{
        {"float32", DataType::F32}, {"int8", DataType::QASYMM8_SIGNED}, {"uint8", DataType::QASYMM8}};
    const std::map<std::string, DataLayout> layouts{
        {"NHWC", DataLayout::NHWC}, {"NCHW", DataLayout::NCHW}, {"NDHWC", DataLayout::NDHWC}};
    TensorInfo info(shape, 1, types.at(request.at("input0.dtype")), layouts.at(request.at("input0.layout")));
    if (request.count("input0.scale")) {
        info.set_quantization_info(
            QuantizationInfo(std::stod(request.at("input0.scale")), std::stoi(request.at("input0.zero_point"))));
    }
    return info;
}

PoolingType pooling_type(const Request &request) {
    const std::string &op = request.at("op");
    return op == "max_pool" ? PoolingType::MAX : op == "avg_pool" ? PoolingType::AVG : PoolingType::L2;
}

DimensionRoundingType rounding(const Request &request) {
    return request.at("rounding") == "ceil" ? DimensionRoundingType::CEIL : DimensionRoundingType::FLOOR;
}

PoolingLayerInfo pooling_2d(const Request &request, DataLayout layout) {
    const auto k = sizes(request.at("kernel")), s = sizes(request.at("stride")), p = sizes(request.at("padding"));
    const PadStrideInfo steps(s[1], s[0], p[2], p[3], p[0], p[1], rounding(request));
    return PoolingLayerInfo(pooling_type(request), Size2D(k[1], k[0]), layout, steps, request.at("pad_mode") == "clipped");
}

Pooling3dLayerInfo pooling_3d(const Request &request) {
    const auto k = sizes(request.at("kernel")), s = sizes(request.at("stride")), p = sizes(request.at("padding"));
    return Pooling3dLayerInfo(pooling_type(request), Size3D(k[2], k[1], k[0]), Size3D(s[2], s[1], s[0]),
                              Padding3D(p[4], p[5], p[2], p[3], p[0], p[1]), request.at("pad_mode") == "clipped",
                              false, rounding(request));
}

template <typename T>
T &element(Tensor &tensor, size_t index) {
    return *reinterpret_cast<T *>(tensor.ptr_to_element(index2coords(tensor.info()->tensor_shape(), index)));
}

// The output's shape is ACL's own, never the request's.
template <typename T, typename Layer, typename Info>
std::string pool(const Request &request, const TensorInfo &input, const TensorShape &shape, const Info &info) {
    TensorInfo output(input);
    output.set_tensor_shape(shape);
    if (const Status status = Layer::validate(&input, &output, info); !status) throw Refusal{status.error_description()};

    Tensor x, y;
    x.allocator()->init(input);
    y.allocator()->init(output);
    Layer layer;
    layer.configure(&x, &y, info);
    x.allocator()->allocate();
    y.allocator()->allocate();
    const auto values = numbers(request.at("input0.data"));
    for (size_t i = 0; i < values.size(); i++) element<T>(x, i) = static_cast<T>(values[i]);
    std::memset(y.buffer(), 0x5a, y.info()->total_size());  // so that an element left unwritten shows
    layer.run();

    std::string text = request.at("input0.dtype");
    for (size_t axis = sizes(request.at("input0.shape")).size(); axis--;) text += " " + std::to_string(shape[axis]);
    text += " :";
    for (size_t i = 0; i < shape.total_size(); i++) {
        char word[32];
        std::snprintf(word, sizeof word, " %.9g", static_cast<double>(element<T>(y, i)));
        text += word;
    }
    return text;
}

template <typename T>
std::string pool(const Request &request) {
    const TensorInfo input = input_info(request);
    if (sizes(request.at("kernel")).size() == 3) {
        const auto info = pooling_3d(request);
        return pool<T, NEPooling3dLayer>(request, input, shapes::compute_pool3d_shape(input.tensor_shape(), info), info);
    }
    const auto info = pooling_2d(request, input.data_layout());
    return pool<T, NEPoolingLayer>(request, input, shapes::compute_pool_shape(input, info), info);
}

void reply(const char *word, const Request &request, std::string rest) {
    std::replace(rest.begin(), rest.end(), '\n', ' ');
    std::cout << word << ' ' << request.at("case") << ' ' << rest << std::endl;
}

void answer(const Request &request) {
    const std::string &dtype = request.at("input0.dtype");
    try {
        reply("ok", request,
              dtype == "float32" ? pool<float>(request) : dtype == "int8" ? pool<int8_t>(request) : pool<uint8_t>(request));
    } catch (const Refusal &refusal) {
        reply("refused", request, refusal.reason);
    } catch (const std::exception &error) {
        reply("error", request, error.what());
    }
}

}  // namespace

int main() {
    std::ios::sync_with_stdio(false);
    Scheduler::set(Scheduler::Type::ST);  // the harness runs one worker on each core
    std::cout << "opconform 1" << std::endl;
    Request request;
    for (std::string line; std::getline(std::cin, line);) {
        if (line == "end") {
            answer(request);
            request.clear();
        } else if (const size_t space = line.find(' '); space != std::string::npos) {
            request[line.substr(0, space)] = line.substr(space + 1);
        }
    }
}
