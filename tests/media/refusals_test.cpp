// What is refused, for which cause, and that no file leads the reader anywhere else.
#include <arpa/inet.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "tests/media/encoded.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::string_literals;

namespace {

/// Notices a connection to a port on loopback, and the opening of a file.
class Tripwire {
 public:
  explicit Tripwire(const std::string& file) {
    REQUIRE(inotify_add_watch(opens_, file.c_str(), IN_OPEN) >= 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    REQUIRE(bind(listener_, reinterpret_cast<sockaddr*>(&address), size) == 0);
    REQUIRE(listen(listener_, 16) == 0);
    getsockname(listener_, reinterpret_cast<sockaddr*>(&address), &size);
    url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/a.mp3";
  }
  Tripwire(const Tripwire&) = delete;
  Tripwire& operator=(const Tripwire&) = delete;
  ~Tripwire() {
    close(opens_);
    close(listener_);
  }

  const std::string& url() const { return url_; }
  bool was_opened() const {
    std::array<char, 4096> events{};
    return read(opens_, events.data(), events.size()) > 0;
  }
  bool was_called() const {
    const int caller = accept(listener_, nullptr, nullptr);
    return caller >= 0 && close(caller) == 0;
  }

 private:
  int opens_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  int listener_ = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  std::string url_;
};

}  // namespace

TEST_CASE("a refusal names its cause") {
  const Encoder folder;
  const std::string sound = folder.source(1);
  check_refused(folder.ffmpeg(sound, "FILM -an", "silent.mp4"), "no audio stream");
  check_refused(folder.ffmpeg(sound, "FILM -an -frames:v 1", "cover.png"), "no audio stream");
  const std::string key(32, '1');
  check_refused(
      folder.ffmpeg(sound,
                    "-encryption_scheme cenc-aes-ctr -encryption_key " + key + " -encryption_kid " + key,
                    "locked.m4a"),
      "encrypted (DRM)");

  std::string m4a = bytes_of(folder.ffmpeg(sound, "", "a.m4a"));
  check_refused(folder.write("half.m4a", m4a.substr(0, m4a.size() / 2)), "index is missing");
  m4a.replace(m4a.rfind("esds"), 4, "free");
  check_refused(folder.write("odd.m4a", m4a.replace(m4a.rfind("mp4a"), 4, "zzzz")),
                "no decoder for its codec, zzzz");
}

TEST_CASE("audio past the limits is refused") {
  const Encoder folder;
  check_refused(
      folder.ffmpeg(folder.source(1), "-af asetpts=PTS+gte(T\\,0.5)*49*3600/TB -c:a flac", "long.mka"),
      "limit of 48 hours");
  const std::string link = folder.bytes("a.opus", "", 0.01);
  std::string chain;
  for (int count = 0; count <= 10'000; ++count) chain += link;
  check_refused(folder.write("chain.opus", chain), "more than 10000 pieces");
}

TEST_CASE("a playlist leads to no other file and no address, whatever it is called") {
  const Encoder folder;
  const std::string other = folder.ffmpeg(folder.source(1), "", "other.mp3");
  const Tripwire wire(other);
  for (const std::string& target : {"other.mp3"s, other, "file:" + other, wire.url()}) {
    const std::vector<std::string> lists{
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + target + "\n#EXT-X-ENDLIST\n",
        "#EXTM3U\n" + target + "\n", "[playlist]\nFile1=" + target + "\n",
        "ffconcat version 1.0\nfile '" + target + "'\n",
        R"(<MPD profiles="urn:mpeg:dash:profile:isoff-on-demand:2011" type="static"><Period>)"
        R"(<AdaptationSet mimeType="audio/mp4"><Representation id="1"><BaseURL>)" +
            target + "</BaseURL></Representation></AdaptationSet></Period></MPD>"};
    for (const std::string& list : lists) {
      CAPTURE(list);
      for (const std::string name : {"list.m3u8", "list.mp3"})
        check_refused(folder.write(name, list), "a playlist");
    }
  }
  check_refused(wire.url(), "No such file");
  check_refused("concat:" + other, "No such file");
  CHECK(!wire.was_opened());
  CHECK(!wire.was_called());

  // The wire does trip for a reader that follows such things.
  run({"ffmpeg", "-v", "quiet", "-i", other, "-timeout", "100000", "-i", wire.url()});
  CHECK(wire.was_opened());
  CHECK(wire.was_called());
}

TEST_CASE("a QuickTime file that refers to another for its sound does not open that") {
  const Encoder folder;
  std::string movie = folder.bytes("other.mov", "-c:a pcm_s16le", 1);
  // An alias record: a volume, a name, one level up and one down, and the path.
  const std::string path = "v:other.mov\0"s;
  const std::string alias = std::string(10, '\0') + "\1v" + std::string(26 + 12, '\0') + "\11other.mov" +
                            std::string(54 + 16, '\0') + "\0\1\0\1"s + std::string(16, '\0') + "\0\2\0\14"s +
                            path + "\xff\xff\0\0"s;
  const std::size_t entry = movie.find("url ", movie.rfind("dref"));
  movie.replace(entry, 8, "alis\0\0\0\0"s + alias);
  for (const std::string box : {"moov", "trak", "mdia", "minf", "dinf", "dref", "alis"}) {
    const std::size_t at = movie.rfind(box, entry) - 2;
    const std::size_t size = static_cast<unsigned char>(movie[at]) * 256U +
                             static_cast<unsigned char>(movie[at + 1]) + alias.size();
    movie.replace(at, 2, {static_cast<char>(size >> 8), static_cast<char>(size)});
  }
  const std::string file = folder.write("refers.mov", movie);
  const Tripwire wire(folder.path("other.mov"));
  check_refused(file, "refers to another");
  CHECK(!wire.was_opened());
  run({"ffmpeg", "-v", "quiet", "-enable_drefs", "1", "-i", file});
  CHECK(wire.was_opened());
}
