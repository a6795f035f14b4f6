"""interface_test.py C_COMPILER LIBRARY: the C interface is as pinned."""
import ctypes
import re
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

import header

COMPILER, LIBRARY = sys.argv[1:3]
PINNED = Path(__file__).with_name("interface.txt")
SIMFILE = Path(__file__).with_name("charts") / "three.sm"
HANDLES = "Tactus(Chart|Difficulties|Client|Judge|BeatJudge|Calibrator)"
NUMBERS = {"double": ctypes.c_double, "int32_t": ctypes.c_int32,
           "int64_t": ctypes.c_int64, "uint64_t": ctypes.c_uint64,
           "size_t": ctypes.c_size_t}
# Where the header gives null a meaning. Settings and options take it too.
OPTIONAL = {
    ("tactus_chart_load", "difficulty"), ("tactus_client_send", "ticket"),
    ("tactus_client_cancel", "ticket"), ("tactus_client_load", "ticket"),
    ("tactus_judge_create", "chart"), ("tactus_buoyancy_move", "client"),
    ("tactus_buoyancy_lift", "client"),
}


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def measured_layout() -> list[str]:
    """The compiler's constants, sizes and offsets, a line for each."""
    lines = [f'"{name} %d\\n", {name}' for name in header.constants()]
    for name, fields in header.structs().items():
        lines.append(f'"{name} %zu\\n", sizeof({name})')
        lines += [f'"{name}.{field} %zu {kind}\\n", offsetof({name}, {field})'
                  for kind, field in fields]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "layout.c")
        source.write_text(
            "#include <tactus/tactus.h>\n#include <stdio.h>\nint main(void) {"
            + "".join(f"printf({line});" for line in lines) + "}\n")
        program = source.with_suffix("")
        output_of(COMPILER, "-std=c99", "-pedantic-errors", "-I",
                  header.INCLUDE, source, "-o", program)
        return output_of(program).splitlines()


def signatures() -> list[str]:
    return [f"{result} {name}({', '.join(kind for kind, _ in parameters)})"
            for name, (result, parameters) in header.functions().items()]


class Interface(unittest.TestCase):
    maxDiff = None

    @unittest.skipUnless(ctypes.sizeof(ctypes.c_void_p) == 8, "64 bits")
    def test_nothing_that_is_pinned_has_changed(self) -> None:
        pinned = [line for line in PINNED.read_text().splitlines()
                  if not line.startswith("#")]
        self.assertEqual(pinned, measured_layout() + signatures())

    def test_the_library_exports_the_header_and_nothing_else(self) -> None:
        exported = output_of("nm", "-D", "--defined-only", LIBRARY)
        self.assertCountEqual(
            [line.split()[-1] for line in exported.splitlines()],
            header.functions())
        self.assertIn("[libtactus.so.1]", output_of("readelf", "-d", LIBRARY))

    def test_the_library_needs_only_the_c_and_cpp_runtimes(self) -> None:
        needed = re.findall(r"\(NEEDED\).*\[(.+)\]",
                            output_of("readelf", "-d", LIBRARY))
        self.assertIn("libc.so.6", needed)
        for name in needed:
            self.assertRegex(
                name, r"^(lib(c|m|pthread|gcc_s|stdc\+\+)\.so|ld-linux)")

    def test_lua_and_godot_declare_the_header(self) -> None:
        for path, text in header.generated().items():
            self.assertEqual(path.read_text(), text)

    def test_csharp_declares_the_header(self) -> None:
        source = header.ROOT / "lib/unity/Runtime/Core/Native.cs"
        declared = re.findall(r"extern \w+ (tactus_\w+)\(([^)]*)\)",
                              source.read_text())
        functions = header.functions()
        self.assertCountEqual([name for name, _ in declared], functions)
        plain = {"double": "double", "int32_t": "int|[A-Z][a-zA-Z]+",
                 "int64_t": "long", "uint64_t": "ulong", "size_t": "UIntPtr"}
        pointer = r"(out|ref|in) \w+|\w+\[\]|\w+Handle|IntPtr"
        for name, given in declared:
            wanted = [f"({plain.get(kind, pointer)}) \\w+"
                      for kind, _ in functions[name][1]]
            self.assertRegex(" ".join(given.split()),
                             f"^{', '.join(wanted)}$", name)


class NullPointers(unittest.TestCase):
    """Calls each function with one pointer null and the rest in order."""

    library = ctypes.CDLL(LIBRARY)
    sizes = dict(re.findall(r"^(Tactus\w+) (\d+)$",
                            "\n".join(measured_layout()), re.MULTILINE))

    def make(self, name: str, *arguments: object) -> ctypes.c_void_p:
        handle = ctypes.c_void_p()
        function = getattr(self.library, name)
        self.assertEqual(function(*arguments, ctypes.byref(handle)), 0)
        return handle

    def handle_for(self, kind: str, function: str) -> ctypes.c_void_p:
        if kind == "TactusChart":
            return self.make("tactus_chart_create", ctypes.c_double(120), 4,
                             4, ctypes.c_double(0))
        if kind == "TactusClient":
            return self.make("tactus_client_offline", None, 0)
        if kind == "TactusBeatJudge":
            return self.make("tactus_beat_judge_create", 1, 1, None)
        if kind == "TactusCalibrator":
            return self.make("tactus_calibrator_create")
        if kind == "TactusDifficulties":
            return self.make("tactus_difficulties_load", bytes(SIMFILE))
        follows = function in ("tactus_judge_input", "tactus_judge_update")
        chart = None if follows else self.handle_for("TactusChart", function)
        return self.make("tactus_judge_create", None, chart)

    def arguments_for(self, function: str,
                      parameters: list[header.TypedName]) -> Iterator[object]:
        size = 0
        for kind, name in parameters:
            base = kind.replace("const ", "").removesuffix("*")
            if kind in NUMBERS:
                yield NUMBERS[kind](size if name == "size" else 1)
            elif kind == "const char*":
                yield b"classic"
            elif re.fullmatch(HANDLES, base):
                yield self.handle_for(base, function)
            else:
                size = int(self.sizes.get(base, 8))
                room = ctypes.create_string_buffer(size)
                defaults = getattr(self.library, f"tactus_{name}_defaults",
                                   None)
                if defaults:
                    defaults(room, ctypes.c_size_t(size))
                yield room

    def test_null_is_an_error(self) -> None:
        message = self.library.tactus_error_message
        message.restype = ctypes.c_char_p
        tried = 0
        for function, (result, parameters) in header.functions().items():
            call = getattr(self.library, function)
            for place, (kind, name) in enumerate(parameters):
                is_default = name in ("rules", "options") or re.fullmatch(
                    r"const Tactus(Pulse|Approach|Buoyancy)\*", kind)
                if ("*" not in kind or is_default
                        or (function, name) in OPTIONAL):
                    continue
                with self.subTest(function=function, parameter=name):
                    arguments = list(self.arguments_for(function, parameters))
                    arguments[place] = None
                    given = call(*arguments)
                    tried += 1
                    if result != "void":
                        self.assertEqual(given, -1, message())
                        self.assertIn(b"null", message())
        self.assertGreater(tried, len(header.functions()))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
