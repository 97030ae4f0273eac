"""How each real program is built, tested and timed.  Commands are for `Build.run`, and can also name {source}."""

import re
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from logged_build import Build

# What a command measured: a time for each label, in any one unit.
Timer = Callable[[Build, str], dict[str, float]]


@dataclass
class Recipe:
    package: str
    configure: list[str]
    build: str
    libraries: str  # a pattern of file names
    tests: list[str]
    timer: Timer
    benchmarks: list[str]
    flags: str = ""
    emulated_tests: list[str] | None = None  # where the usual ones cannot run under an emulator
    common: str = "true"  # makes what all the builds share, in {common}
    prepare: Callable[[Build], None] = lambda build: None


def rates(pattern: str) -> Timer:
    """For a program that prints labels, and a rate for each."""
    return lambda build, command: {label.strip(): 1 / float(rate)
                                   for label, rate in re.findall(pattern, build.run(command), re.M)}


def time_zstd(build: Build, command: str) -> dict[str, float]:
    level, packing, unpacking = re.findall(r"^(-\d+) .* ([\d.]+) MB/s +([\d.]+) MB/s", build.run(command), re.M)[-1]
    return {f"compress {level}": 1 / float(packing), f"decompress {level}": 1 / float(unpacking)}


def time_gtest(build: Build, command: str) -> dict[str, float]:
    """It counts whole milliseconds, so a quick test has one added."""
    return {name: int(ms) + 1 for name, ms in re.findall(r"OK \] \w+\.(\w+) \((\d+) ms", build.run(command))}


def time_whole(build: Build, command: str) -> dict[str, float]:
    """The kernel's share of a run varies much, so the best of several counts."""
    times = timeit.repeat(lambda: build.run(command), lambda: Path(build.folder, "out.tif").unlink(missing_ok=True),
                          number=1, repeat=15)
    return {command.removeprefix("tools/").removesuffix(" out.tif"): min(times)}


def make_images(build: Build) -> None:
    """Libtiff has no benchmark, so its tools are timed on noise in these formats."""
    side = 2048
    formats = ("bilevel", "P4", 1, 1), ("grey", "P5", 8, 1), ("rgb", "P6", 8, 3), ("deep", "P6", 16, 3)
    for name, kind, depth, samples in formats:
        header = f"{kind} {side} {side}" + (f" {2 ** depth - 1}\n" if depth > 1 else "\n")
        Path(build.folder, "in.pnm").write_bytes(header.encode() + Random(1).randbytes(side * side * depth * samples // 8))
        build.run(f"tools/ppm2tiff -c none in.pnm {name}.tif")


CMAKE = ("cmake -DCMAKE_C_COMPILER={cc} -DCMAKE_CXX_COMPILER={cxx} -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF "
         "{cmake_cross}")
CTEST = "ctest --output-on-failure --no-tests=error -j{jobs}"
CIPHERS = ("aes-128-cbc aes-128-gcm aria-128-cbc bf-cbc camellia-128-cbc cast5-cbc chacha20-poly1305 des-ede3-cbc "
           "rc2-cbc seed-cbc sm4-cbc blake2b512 md5 ripemd160 sha1 sha256 sha512 sha3-256 sm3 whirlpool")
GTEST = "/usr/src/googletest/googletest"
TIFF_CODECS = "deflate jbig jpeg lerc libdeflate lzma old-jpeg pixarlog webp zlib zstd"

RECIPES = {
    "openssl": Recipe(
        "openssl", ["{source}/Configure no-asm no-shared no-module linux-{machine} CC={cc} CFLAGS=", "make build_generated"],
        "{make} apps/openssl", "lib*.a",

        # Debian's patches to these two tests lack their binary files.
        ["{make}", "make test HARNESS_JOBS={jobs} TESTS='-test_cms -test_cmsapi'"],
        rates(r"^\+F:\d+:([^:]+):([\d.]+)"),
        [f"apps/openssl speed -provider legacy -provider default -mr -seconds 1 -bytes 16384 -evp {name}"
         for name in CIPHERS.split()],
        emulated_tests=["{make} test/evp_test",
                        "sh -c '{runner} test/evp_test {source}/test/recipes/30-test_evp_data/evp[cm][id]*_common.txt'"]),
    "mbedtls": Recipe(
        # Its tests share files and have expired certificates, and AES-NI would leave no C to time.
        "mbedtls", [f"{CMAKE} -DMBEDTLS_FATAL_WARNINGS=OFF {{source}}"],
        "{make} benchmark", "library/lib*.a", ["{make} -C tests", f"{CTEST} -j1"], rates(r"^ +(\S[^:]+): +(\d+) KiB/s"),
        [f"programs/test/benchmark {name}"
         for name in "md5 ripemd160 sha1 sha256 sha512 des3 aes_cbc aes_xts camellia blowfish chacha20 poly1305".split()],
        common="sh -c 'cd {source} && scripts/config.py unset MBEDTLS_HAVE_TIME_DATE && "
               "scripts/config.py unset MBEDTLS_AESNI_C'"),
    "libyuv": Recipe(
        "libyuv", [f"{CMAKE} -DCMAKE_DISABLE_FIND_PACKAGE_JPEG=ON {{source}}", "{make} yuv"],
        "sh -c '{cxx} {common}/*.o libyuv.a -o libyuv_unittest'", "libyuv.a",
        ["{runner} ./libyuv_unittest --gtest_brief=1"], time_gtest,
        [f"env LIBYUV_WIDTH=640 LIBYUV_HEIGHT=360 LIBYUV_REPEAT=100 ./libyuv_unittest --gtest_filter=*.{name}_Opt"
         for name in ("RGB*ToARGB", "I4??ToARGB", "ARGBToRGB*", "ARGBToI4??", "*Mirror", "Split*Plane", "Merge*Plane")],
        "-DLIBYUV_DISABLE_X86",
        # To optimise its tests takes GCC a quarter of an hour.
        common=f"{{make}} -C {{common}} CXX={{plain_cxx}} VPATH={{source}}/unit_test:{GTEST}/src gtest-all.o unit_test.o "
               "color_test.o convert_test.o planar_test.o rotate_test.o scale_test.o "
               f"CPPFLAGS='-w -DLIBYUV_DISABLE_X86 -DDISABLE_SLOW_TESTS -I{{source}}/include -I{GTEST} -I{GTEST}/include'"),
    "libtiff": Recipe(
        "tiff", [f"{CMAKE} {' '.join(f'-D{name}=OFF' for name in TIFF_CODECS.split())} -Dtiff-docs=OFF {{source}}"],
        "{make} -C tools", "libtiff/libtiff.a", ["{make}", CTEST], time_whole,
        [f"tools/{command}.tif out.tif"
         for command in (*(f"tiff2rgba -c none {name}" for name in ("bilevel", "grey", "rgb", "deep")),
                         "tiffcp -B deep", "tiffcp -f lsb2msb rgb", "tiffcp -p separate rgb", "tiffcp -c lzw:2 grey",
                         "tiffcp -c g4 bilevel", "tiff2bw rgb")],
        emulated_tests=["{make} -C test",
                        *(f"{{runner}} test/{name}" for name in "ascii_tag long_tag short_tag strip_rw rewrite".split())],
        prepare=make_images),
    "zstd": Recipe(
        "libzstd", [f"{CMAKE} -DZSTD_BUILD_SHARED=OFF -DZSTD_BUILD_TESTS=ON -DZSTD_LEGACY_SUPPORT=OFF "
                    "{source}/build/cmake"],
        "{make} zstd", "lib/libzstd.a",
        ["{make} fuzzer zstreamtest", "{runner} tests/fuzzer -s1 --no-big-tests -i200",
         "{runner} tests/zstreamtest -s1 --no-big-tests -i50"],
        time_zstd, [f"programs/zstd -q -i1 -b{level}" for level in (1, 3, 9, 16)],
        "-DZSTD_DISABLE_ASM",
        emulated_tests=["{make} fuzzer", "{runner} tests/fuzzer -s1 -t1 --no-big-tests -i20"]),
}
