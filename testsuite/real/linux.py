"""Build Linux with the plugin, under verify, and boot it with its self-tests on."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from logged_build import Build, build_both, compare
from toolchain import attempt, campaign_parser, run, targets_of

ARCHIVE = Path("/usr/src/linux-source-6.1.tar.xz")
CIPHERS = """AES AES_TI ARIA BLOWFISH CAMELLIA CAST5 CAST6 CHACHA20POLY1305 DES FCRYPT SERPENT SM4_GENERIC TWOFISH CBC
CTR ECB GCM XTS CMAC HMAC BLAKE2B MD4 MD5 MICHAEL_MIC RMD160 SHA1 SHA256 SHA512 SHA3 SM3_GENERIC STREEBOG WP512 XXHASH
CRC32 CRC32C CRCT10DIF CURVE25519 DEFLATE LZO LZ4"""
BASICS = """EXPERT PRINTK TTY CC_OPTIMIZE_FOR_PERFORMANCE BUG DEBUG_KERNEL RUNTIME_TESTING_MENU TEST_BITMAP KUNIT
BITFIELD_KUNIT KUNIT_DEFAULT_ENABLED BITS_TEST CRYPTO CRYPTO_MANAGER"""
OPTIONS = [*BASICS.split(), *(f"CRYPTO_{name}" for name in CIPHERS.split())]
# With no root to mount, the kernel panics once its tests are done, and the emulator then exits.
BOOT = "-m 1024 -nographic -no-reboot -nic none -append 'panic=-1 console={console}' -kernel {image}"
MUST_SAY = (r"test_bitmap: all \d+ tests passed", r"(?m)^ok \d+ bitfields", r"(?m)^ok \d+ bits-test",
            r"Kernel panic .*(init|VFS)")
MUST_NOT_SAY = r"not ok \d|alg: .*(failed|wrong)|test_bitmap: failed|BUG:|Oops"


@dataclass
class Port:
    arch: str
    options: str
    image: str
    emulator: str
    console: str


PORTS = {
    "x86_64-linux-gnu": Port("x86_64", "64BIT SERIAL_8250 SERIAL_8250_CONSOLE UNWINDER_ORC RETPOLINE CPU_MITIGATIONS",
                             "arch/x86/boot/bzImage", "qemu-system-x86_64", "ttyS0"),
    "powerpc64le-linux-gnu": Port("powerpc", "PPC64 PPC_BOOK3S_64 CPU_LITTLE_ENDIAN PPC_PSERIES PPC_RADIX_MMU HVC_CONSOLE "
                                  "PPC_OF_BOOT_TRAMPOLINE RELOCATABLE ALTIVEC VSX",
                                  "vmlinux", "qemu-system-ppc64 -M pseries -cpu power9 -vga none", "hvc0"),
}


def unpack() -> Path:
    top = Path("debian-source").resolve()
    source = top / ARCHIVE.name.removesuffix(".tar.xz")
    if not source.exists():
        top.mkdir(exist_ok=True)
        run(f"tar xf {ARCHIVE}", top)
    return source


def list_commands(port: Port, triple: str) -> list[str]:
    make = f"{{make}} -C {{source}} O={{folder}} ARCH={port.arch} CROSS_COMPILE={triple}- CC={{cc}}"
    wanted = [f"{name}=y" for name in [*OPTIONS, *port.options.split()]] + ["CRYPTO_MANAGER_DISABLE_TESTS=n"]
    return [f"sh -c 'printf \"CONFIG_%s\\n\" {' '.join(wanted)} >wanted'",
            f"{make} KCONFIG_ALLCONFIG={{folder}}/wanted allnoconfig",
            f"sh -c '{make} {Path(port.image).name} 2>complaints || (tail complaints >&2; false)'"]


def objtool_warnings(build: Build) -> set[str]:
    """Less their offsets."""
    return set(re.findall(r".*objtool: .*", re.sub(r"\+?0x\w+", "", (build.folder / "complaints").read_text())))


def boot(build: Build, port: Port) -> list[str]:
    """What went wrong."""
    log = attempt(f"{port.emulator} {BOOT.format(console=port.console, image=port.image)}", build.folder, 600).stdout
    (build.folder / "console").write_text(log)
    faults = [line for line in log.splitlines() if re.search(MUST_NOT_SAY, line)]
    if "# CONFIG_CRYPTO_MANAGER_DISABLE_TESTS is not set" not in (build.folder / ".config").read_text():
        faults.append("the crypto self-tests are off")
    return faults + [f"the console never says: {pattern}" for pattern in MUST_SAY if not re.search(pattern, log)]


def main() -> int:
    parser = campaign_parser(__doc__)
    parser.set_defaults(flags="")
    parser.set_defaults(plugin_flags="")
    args = parser.parse_args()
    triple = next(iter(targets_of(args.cc).values())).triple
    if triple not in PORTS or not ARCHIVE.exists():
        raise SystemExit(f"this needs the package linux-source-6.1, and a compiler for {' or '.join(PORTS)}")
    stock, ours = (Build("linux", args, "", has_plugin, {"source": unpack()}) for has_plugin in (False, True))
    build_both(stock, ours, list_commands(PORTS[triple], triple))
    print(f"Linux, {triple}")
    is_good = compare(stock, ours, f"{triple}-", "vmlinux")
    faults = sorted(objtool_warnings(ours) - objtool_warnings(stock)) + boot(ours, PORTS[triple])
    print("\n".join(faults) or "  it boots, its tests pass, and objtool has nothing new to say")
    return int(bool(faults) or not is_good)


if __name__ == "__main__":
    sys.exit(main())
