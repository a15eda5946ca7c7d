find_package(CLI11 REQUIRED)
tutti_module(PUBLIC tutti_levels PRIVATE CLI11::CLI11)
