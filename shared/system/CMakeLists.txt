find_package(CLI11 REQUIRED)
tutti_module(COLD terminal/ . PUBLIC tutti_core PRIVATE CLI11::CLI11 Threads::Threads)
if(WIN32) # See windows/utf8_paths.cpp.
  target_link_options(tutti_system INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
endif()
