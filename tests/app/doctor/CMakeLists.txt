tactus_test(findings SOURCES findings_test.cpp LIBRARIES tactus_findings)

if(unit_tests_only)
  return()
endif()
tactus_test(doctor SOURCES command_test.cpp LIBRARIES tactus_findings tactus_e2e_support)
add_dependencies(doctor_test tactus)
set_tests_properties(doctor PROPERTIES RESOURCE_LOCK sound_server)
