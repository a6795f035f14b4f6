"""Sources are joined only where that changes the meaning of none."""
import tempfile
import unittest
from pathlib import Path

from groups import LARGEST_GROUP, make_groups

USER = "namespace tactus { int use() { return name(1); } }"


def hidden(text: str) -> str:
    return f"namespace tactus {{\nnamespace {{\n{text}\n}}\n}}\n"


class Groups(unittest.TestCase):
    def sizes(self, *texts: str, header: str = "") -> list[int]:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.hpp").write_text(header)
            Path(folder, "b.hpp").write_text("int name(int x);")
            sources = [Path(folder, f"{n}.cpp") for n in range(len(texts))]
            for source, text in zip(sources, texts):
                source.write_text(text)
            return [len(group) for group in make_groups(sources)]

    def test_each_kind_of_private_name_keeps_its_users_apart(self) -> None:
        for text in [*map(hidden, [
                "int name(double x) { return 1; }",
                "[[nodiscard]] std::vector<int> name() { return {}; }",
                "template <class T = int> T name(T x) { return x; }",
                "constexpr int other = 1'000, name = 2;",
                "const std::array<char, 2> name{'}', '\"'};",
                'auto text = R"(})"; int name[3];',
                "struct name final : Base { int x; };",
                "enum Kind : char { first, name };",
                "using name = int;", "using std::name;",
                "namespace name = std::filesystem;"]),
                "static int name(int x) { return x; }",
                "namespace tactus { constexpr int name = 1; }",
                "struct name {};", "#define name(x) x\n"]:
            with self.subTest(text):
                self.assertEqual(self.sizes(text, USER), [1, 1])

    def test_names_that_cannot_meet_do_not(self) -> None:
        for text in [hidden("int other() { int name = 1; return name; }"),
                     hidden("struct Other { int name; };  // int name;"),
                     hidden("enum class Kind { name };"),
                     "namespace tactus { int name(int x) { return x; } }"]:
            with self.subTest(text):
                self.assertEqual(self.sizes(text, USER), [2])

    def test_only_an_alias_may_be_made_twice(self) -> None:
        function, alias = hidden("void name() {}"), hidden("using A = int;")
        self.assertEqual(self.sizes(function, function), [1, 1])
        self.assertEqual(self.sizes(alias, alias), [2])
        self.assertEqual(self.sizes(alias, hidden("using A = char;")), [1, 1])

    def test_a_private_name_meets_the_others_header(self) -> None:
        pair = hidden("struct Name {};"), '#include "a.hpp"\n'
        for texts in (pair, pair[::-1]):
            self.assertEqual(self.sizes(*texts, header="class Name;"), [1, 1])
            self.assertEqual(self.sizes(*texts, header="class Other;"), [2])

    def test_a_header_overloads_nothing_for_a_source_without_it(self) -> None:
        texts = '#include "a.hpp"\n', '#include "b.hpp"\n' + USER
        self.assertEqual(self.sizes(*texts, header="int name(A x);"), [1, 1])
        self.assertEqual(self.sizes(*texts, header="int other(A x);"), [2])

    def test_a_using_directive_reaches_no_source_without_it(self) -> None:
        using = "using namespace tactus;"
        self.assertEqual(self.sizes(using, USER), [1, 1])
        self.assertEqual(self.sizes(USER, using, using), [3])

    def test_a_group_has_a_limit(self) -> None:
        self.assertEqual(self.sizes(*[""] * (LARGEST_GROUP + 1)),
                         [LARGEST_GROUP, 1])


if __name__ == "__main__":
    unittest.main()
