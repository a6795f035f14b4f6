include(node.cmake)
file(GLOB files CONFIGURE_DEPENDS *.test.js)
tactus_node_tests(js ${files})
