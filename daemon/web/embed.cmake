# Writes OUTPUT, the source of files.hpp. FILES lists each file's served path, and then where it is.
set(text "#include \"daemon/web/files.hpp\"\n\nnamespace tactus::web {\nnamespace {\n\n")
set(rows "")
set(count 0)
while(FILES)
  list(POP_FRONT FILES path file)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
  string(APPEND text "constexpr char file_${count}[] = \"${bytes}\";\n")
  string(APPEND rows "  {\"${path}\", {file_${count}, sizeof file_${count} - 1}},\n")
  math(EXPR count "${count} + 1")
endwhile()
file(WRITE ${OUTPUT} "${text}\nconstexpr File all[] = {\n${rows}};\n\n}  // namespace\n\n"
                     "std::span<const File> files() { return all; }\n\n}  // namespace tactus::web\n")
