#include "lib/text/text.hpp"

#include <nlohmann/json.hpp>

#include "lib/text/file_url.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using Json = nlohmann::json;

namespace {

/// Through JSON's escapes, so that this file holds none of them itself.
std::string character(const std::string& hex) { return Json::parse("\"\\u" + hex + "\"").get<std::string>(); }

}  // namespace

TEST_CASE("a control is replaced in text, and escaped in JSON with the value kept") {
  const std::string hex = GENERATE("0000", "001b", "007f", "0080", "0085", "009b", "009f", "061c", "200e",
                                   "200f", "2028", "2029", "202a", "202e", "2066", "2069");
  const std::string text = "é" + character(hex) + "\\" + character(hex);
  CHECK(printable(text) == "é?\\?");
  CHECK(in_quotes(text) == "'é?\\?'");
  const std::string json = printable_json(Json{{text, text}}.dump(1));
  const std::string escaped = "\"é\\u" + hex + "\\\\\\u" + hex + "\"";
  CHECK(json == "{\n " + escaped + ": " + escaped + "\n}");
  CHECK(Json::parse(json) == Json{{text, text}});
}

TEST_CASE("letters of every script are left as they are") {
  const std::string text =
      "Ûß 夜に駆ける שלום سلام 🎵~" + character("00a0") + character("200d") + character("202f");
  CHECK(printable(text) == text);
  CHECK(printable_json('"' + text + '"') == '"' + text + '"');
}

TEST_CASE("each byte that is not UTF-8 is replaced") {
  const auto [bytes, shown] = GENERATE(table<std::string, std::string>({{"\x9bm", "?m"},
                                                                        {"caf\xe9!", "caf?!"},
                                                                        {"\xc0\x9b", "??"},
                                                                        {"\xe0\x82\x9b", "???"},
                                                                        {"\xed\xa0\x80", "???"},
                                                                        {"\xf4\x90\x80\x80", "????"},
                                                                        {"\xff\xc3\xa9", "?é"},
                                                                        {"a\xe2\x80", "a??"}}));
  CHECK(printable(bytes) == shown);
  CHECK(Json::accept(printable_json('"' + bytes + '"')));
}

TEST_CASE("a file URL names any path, and other text is left as it is") {
  const std::string path = "/songs/caf\xe9 100%41\n.ogg";
  CHECK(file_url(path) == "file:///songs/caf%E9%20100%2541%0A.ogg");
  CHECK(path_of_url(file_url(path)) == path);
  CHECK(path_of_url(path) == path);
  CHECK(path_of_url("file:///a%e9%00%zz%4") == "/a\xe9%00%zz%4");
}

TEST_CASE("a file URL may name a drive or a share") {
  CHECK(file_url("C:/songs/a b:.ogg") == "file:///C:/songs/a%20b%3A.ogg");
  for (const char* url :
       {"file:///C:/a%20b.ogg", "file:///C%3A/a b.ogg", "file://C:/a b.ogg", "file://localhost/C:/a b.ogg"})
    CHECK(path_of_url(url) == "C:/a b.ogg");
  CHECK(path_of_url(file_url("//nas/music/a.ogg")) == "//nas/music/a.ogg");
  CHECK(path_of_url("file://nas/music/a.ogg") == "//nas/music/a.ogg");
  CHECK(path_of_url("file://localhost/music/a.ogg") == "/music/a.ogg");
}
