tutti_tests(tutti_link OpenSSL::SSL)
