"""Real code, from GCC's source package."""

from pathlib import Path

from toolchain import unpack_gcc_source

LIBRARIES = {
    "zlib": "zlib/{adler32,compress,crc32,deflate,gz*,inf*,trees,uncompr,zutil}.c",
    "libdecnumber": "libdecnumber/{decContext,decNumber,decSingle,decDouble,decQuad,dpd/decimal*}.c",
    "libiberty": "libiberty/{md5,sha1,crc32,hashtab,floatformat,regex,cp-demangle,d-demangle,rust-demangle,hex}.c",
    "libcody": "libcody/{buffer,client,resolver,server,packet}.cc",
}
DEFINES = ("HAVE_UNISTD_H", "HAVE_STDLIB_H", "HAVE_STRING_H", "HAVE_LIMITS_H", "HAVE_STDINT_H", "STDC_HEADERS",
           "HAVE_DECL_BASENAME=1", "NMS_CHECKING=0")


def real_files(library: str) -> tuple[list[Path], str]:
    """The source files of LIBRARY, and the flags that they need."""
    top = unpack_gcc_source(*LIBRARIES, "include")
    (top / "gstdint.h").write_text("#include <stdint.h>\n")
    (top / "config.h").write_text("#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__\n#define WORDS_BIGENDIAN 1\n#endif\n")
    folder, rest = LIBRARIES[library].split("{")
    names, suffix = rest.split("}")
    files = [path for name in names.split(",") for path in sorted(top.glob(folder + name + suffix))
             if "Symbols" not in path.name]
    includes = (top, top / "include", top / library, top / "libdecnumber/dpd")
    return files, " ".join([*(f"-I{path}" for path in includes), *(f"-D{name}" for name in DEFINES)])
