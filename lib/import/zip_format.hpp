// The zip format, as PKWARE's APPNOTE.TXT has it, with zlib to inflate.
//
// The C library must hold whatever reads it, and Debian has no static libzip. Its minizip misreads Zip64.
#pragma once

#include <cstdint>
#include <memory>
#include <streambuf>
#include <string>
#include <vector>

namespace tactus::importing {

/// What an archive's list says of one file. None of it has been checked.
struct ZipRecord {
  std::string name;  ///< In any encoding.
  std::uint64_t size;
  std::uint64_t packed_size;
  std::uint64_t place;  ///< Of the header that comes before its bytes.
  std::uint32_t checksum;
  std::uint16_t method;
  bool is_encrypted;
};

/// Throws `Error` for what is no archive, a damaged one, or a list past either limit.
std::vector<ZipRecord> read_zip_list(std::streambuf& file, std::size_t max_records, std::size_t max_bytes);

/// The file's own bytes. Throws `Error`, as its reads do, with `name` in front. It must not outlive `file`.
std::unique_ptr<std::streambuf> unzip(std::streambuf& file, const ZipRecord& record, const std::string& name);

}  // namespace tactus::importing
