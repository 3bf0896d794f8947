// Runs DeepBoof's 2-D pooling and convolution for opconform. docs/reference/program-protocol.md has the protocol.
// Feature maps arrive as NCHW and filters as OIHW.

import deepboof.Function;
import deepboof.PaddingType;
import deepboof.forward.ConfigConvolve2D;
import deepboof.forward.ConfigPadding;
import deepboof.forward.SpatialPadding2D_F32;
import deepboof.impl.forward.standard.ClippedPadding2D_F32;
import deepboof.impl.forward.standard.ConstantPadding2D_F32;
import deepboof.impl.forward.standard.SpatialAveragePooling_F32;
import deepboof.impl.forward.standard.SpatialConvolve2D_F32;
import deepboof.impl.forward.standard.SpatialMaxPooling_F32;
import deepboof.tensors.Tensor_F32;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

public final class Driver {
    private final Map<String, String> request = new HashMap<>();

    public static void main(String[] arguments) throws IOException {
        System.out.println("opconform 1 Java " + System.getProperty("java.version"));
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        Driver driver = new Driver();
        for (String line; (line = lines.readLine()) != null; ) {
            if (line.equals("end")) {
                System.out.println(driver.answer());
                driver = new Driver();
            } else {
                String[] parts = line.split(" ", 2);
                driver.request.put(parts[0], parts.length > 1 ? parts[1] : "");
            }
        }
    }

    /** What DeepBoof throws while it is set up is a refusal; what it throws later is an error. */
    private String answer() {
        Tensor_F32 x = tensor("input0");
        Function<Tensor_F32> layer;
        try {
            layer = layer(x);
        } catch (RuntimeException refusal) {
            return reply("refused", refusal.toString());
        }
        try {
            int[] shape = layer.getOutputShape();
            Tensor_F32 y = new Tensor_F32(x.length(0), shape[0], shape[1], shape[2]);
            layer.forward(x, y);
            return reply("ok", text(y));
        } catch (RuntimeException error) {
            error.printStackTrace();
            return reply("error", error.toString());
        }
    }

    private Function<Tensor_F32> layer(Tensor_F32 x) {
        ConfigConvolve2D window = new ConfigConvolve2D();
        window.HH = integers("kernel")[0];
        window.WW = integers("kernel")[1];
        window.periodY = integers("stride")[0];
        window.periodX = integers("stride")[1];
        if (request.get("op").equals("conv")) return convolution(x, window);
        Function<Tensor_F32> pool = request.get("op").equals("max_pool")
                ? new SpatialMaxPooling_F32(window, padding())
                : new SpatialAveragePooling_F32(window, padding());
        pool.initialize(x.length(1), x.length(2), x.length(3));
        return pool;
    }

    private Function<Tensor_F32> convolution(Tensor_F32 x, ConfigConvolve2D window) {
        Tensor_F32 filter = tensor("input1");
        window.F = filter.length(0);
        Tensor_F32 bias = request.containsKey("input2.data") ? tensor("input2") : new Tensor_F32(window.F);
        Function<Tensor_F32> conv = new SpatialConvolve2D_F32(window, padding());
        conv.initialize(x.length(1), x.length(2), x.length(3));
        conv.setParameters(List.of(filter, bias));
        return conv;
    }

    private SpatialPadding2D_F32 padding() {
        int[] amounts = integers("padding");
        ConfigPadding config = new ConfigPadding();
        config.y0 = amounts[0];
        config.y1 = amounts[1];
        config.x0 = amounts[2];
        config.x1 = amounts[3];
        String mode = request.get("pad_mode");
        if (mode.equals("constant")) return new ConstantPadding2D_F32(config, Float.parseFloat(request.get("value")));
        config.type = mode.equals("edge") ? PaddingType.EXTEND : PaddingType.valueOf(mode.toUpperCase(Locale.ROOT));
        // Not FactoryForwards, which refuses MAX_POSITIVE.
        return mode.equals("clipped") ? new ClippedPadding2D_F32(config) : new ConstantPadding2D_F32(config);
    }

    private int[] integers(String key) {
        return Arrays.stream(request.get(key).split(" ")).mapToInt(Integer::parseInt).toArray();
    }

    private Tensor_F32 tensor(String name) {
        Tensor_F32 tensor = new Tensor_F32(integers(name + ".shape"));
        String[] words = request.get(name + ".data").split(" ");
        for (int i = 0; i < words.length; i++) tensor.d[i] = Float.parseFloat(words[i]);
        return tensor;
    }

    private static String text(Tensor_F32 tensor) {
        StringBuilder text = new StringBuilder("float32");
        for (int length : tensor.shape) text.append(' ').append(length);
        text.append(" :");
        for (float value : tensor.d) text.append(' ').append((double) value);
        return text.toString();
    }

    private String reply(String word, String rest) {
        return word + " " + request.get("case") + " " + rest.replace('\n', ' ');
    }
}
