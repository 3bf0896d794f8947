"""Images and sound as a model's input."""

import math
import warnings

import numpy as np

from opconform.core.tensor import Array
from opconform.model.inputs import MAX_SAMPLES
from opconform.model.inputs.scaling import Target, from_pixels, from_sound
from opconform.model.inputs.shapes import is_batch, spelled
from opconform.text import counted

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tif", ".tiff", ".pgm", ".ppm")
SOUND_SUFFIXES = (".wav", ".flac", ".ogg")
MAX_SOUND_VALUES = 2**26
_MODES = {1: ("L", "grey"), 3: ("RGB", "RGB"), 4: ("RGBA", "RGBA")}  # by channels: Pillow's word, and ours


def read_image(target: Target) -> tuple[list[Array], str]:
    """Read an image, stretched to the input's height and width where those are not open."""
    from PIL import Image, ImageOps

    height, width, channels, is_last = _image_axes(target)
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            with Image.open(target.file) as opened:
                image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            image = image.convert(_MODES[channels][0])
    except Exception as error:  # Pillow's decoders raise many kinds
        raise target.error(
            f"this is not a readable image ({str(error).partition(' ' + repr(str(target.file)))[0]}); save it as PNG"
        ) from None
    size = width or image.width, height or image.height
    resized = f"resized from {image.width}×{image.height} to {size[0]}×{size[1]}, " if size != image.size else ""
    pixels = np.atleast_3d(np.asarray(image.resize(size, Image.Resampling.BILINEAR)))
    stored, how = from_pixels(pixels, target, channel_axis=2)
    stored = np.ascontiguousarray(stored if is_last else stored.transpose(2, 0, 1))
    rank = len(target.pattern or ())
    has_channels = rank == 4 or channels > 1 or (target.pattern or ())[-1] == 1
    shape = stored.shape if has_channels else stored.shape[:2]
    return [stored.reshape((1,) * (rank - len(shape)) + shape)], f"{resized}{_MODES[channels][1]}, {how}"


def _image_axes(target: Target) -> tuple[int | None, int | None, int, bool]:
    """Find the input's height, width and channels, and whether the channels are its last axis."""
    match target.pattern:
        case (1 | None, height, width, 1 | 3 | 4 as channels):
            return height, width, channels, True
        case (height, width, 1 | 3 | 4 as channels) if height != 1:
            return height, width, channels, True
        case (1 | None, 1 | 3 | 4 as channels, height, width) | (3 | 4 as channels, height, width):
            return height, width, channels, False
        case (1 | None, height, width) if height != 1:
            return height, width, 1, True
    found = f"input '{target.tensor.name}' is {spelled(target.pattern)}, which is not one image of 1, 3 or 4 channels"
    raise target.error(f"{found}; give an array, or the image's axes with --shape")


def read_sound(target: Target) -> tuple[list[Array], str]:
    """Read a sound as one channel, cut into frames of the input's length. An open length takes all of it."""
    import soundfile

    shape = _sound_shape(target)
    try:
        with soundfile.SoundFile(target.file) as file:
            if file.frames * file.channels > MAX_SOUND_VALUES:
                raise target.error("it has more than the limit of 2^26 values; cut it shorter")
            samples, rate, channels = file.read(always_2d=True).mean(axis=1), file.samplerate, file.channels
    except soundfile.LibsndfileError as error:
        raise target.error(f"this is not a readable sound ({error.error_string.rstrip('.')}); save it as WAV") from None
    if not samples.size:
        raise target.error("it holds no sound; give another file")
    length = samples.size if None in shape else math.prod(filter(None, shape))
    if (frames := -(-samples.size // length)) > MAX_SAMPLES:
        raise target.error(f"it makes {frames:,} frames, more than the limit of {MAX_SAMPLES:,}; cut it shorter")
    filling = frames * length - samples.size
    stored, how = from_sound(np.pad(samples, (0, filling)), target)
    parts = [
        f"{rate:,} Hz, not resampled",
        *([f"{channels} channels mixed"] if channels > 1 else []),
        f"{counted(frames, 'frame')} of {length:,}" + (f" with {filling:,} zeros at the end" if filling else ""),
    ]
    return list(stored.reshape(frames, *(n or length for n in shape))), ", ".join([*parts, how])


def _sound_shape(target: Target) -> tuple[int | None, ...]:
    x, wanted = target.tensor, target.pattern or (None,)
    shape = tuple(1 if n is None and is_batch(target.graph, x, axis) else n for axis, n in enumerate(wanted))
    if len([n for n in shape if n != 1]) != 1:
        found = f"input '{x.name}' is {spelled(target.pattern)}, which takes features, not the samples of a sound"
        raise target.error(f"{found}; compute them as the model's front end does, and give them as .npy")
    return shape
