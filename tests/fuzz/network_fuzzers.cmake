tactus_fuzzer(packet SOURCES packet.cpp LIBRARIES tactus_proto DICTIONARY network_words.dict)
tactus_fuzzer(daemon SOURCES daemon.cpp LIBRARIES tactus_simulator DICTIONARY network_words.dict)
tactus_fuzzer(client SOURCES client.cpp LIBRARIES tactus_simulator DICTIONARY network_words.dict)
tactus_fuzzer(dns SOURCES dns.cpp LIBRARIES tactus_discovery DICTIONARY network_words.dict)
