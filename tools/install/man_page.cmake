# Writes tactus.1 from tactus.1.in and what PROGRAM says for --help, so that the two cannot differ.

# Sets `help` to what a command says, and `roff` to the same with its headings and lists marked up.
function(read_help)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" roff "\n${help}")
  string(REPLACE "-" "\\-" roff "${roff}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" roff "${roff}")
  # The meaning of a long flag stands on a line of its own.
  string(REGEX REPLACE "\n    +" "  " roff "${roff}")
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*) *" "\n.TP\n\\\\fB\\1\\\\fR\n" roff "${roff}")
  string(REGEX REPLACE "\n(Usage|Example): ([^\n]*)" "\n.PP\n\\1: \\\\fB\\2\\\\fR" roff "${roff}")
  string(REGEX REPLACE "\n\n([^.\n])" "\n.PP\n\\1" roff "${roff}")
  string(REGEX REPLACE "\n\n+" "\n" roff "${roff}")
  string(STRIP "${roff}" roff)
  set(help "${help}" PARENT_SCOPE)
  set(roff "${roff}" PARENT_SCOPE)
endfunction()

read_help()
set(DESCRIPTION "${roff}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${help}")
foreach(command IN LISTS commands)
  string(STRIP ${command} command)
  read_help(${command})
  string(APPEND COMMANDS "\n.SS tactus ${command}\n${roff}")
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/tactus.1.in tactus.1 @ONLY)
file(TOUCH tactus.1)
