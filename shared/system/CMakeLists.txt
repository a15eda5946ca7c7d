find_package(CLI11 REQUIRED)
tutti_module(COLD terminal/ . PUBLIC tutti_core PRIVATE CLI11::CLI11 Threads::Threads)
