# Runs at the install: puts the systemd unit in place, naming the installed program.
set(prefix "${CMAKE_INSTALL_PREFIX}/")
cmake_path(ABSOLUTE_PATH prefix NORMALIZE)
cmake_path(ABSOLUTE_PATH program BASE_DIRECTORY ${prefix})
string(REPLACE "%" "%%" program "${program}")
file(READ ${source} unit)
string(REPLACE "ExecStart=tactus" "ExecStart=\"${program}\"" unit "${unit}")
file(WRITE ${draft} "${unit}")
file(INSTALL ${draft} DESTINATION ${prefix}lib/systemd/user)
# After an install by root, its owner could not write it again.
file(REMOVE ${draft})
