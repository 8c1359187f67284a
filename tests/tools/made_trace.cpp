// Prints a good OTDR trace of a 5 m link, for the tests in Python.

#include "tests/support/made_files.h"

#include <iostream>

int main() {
    std::cout << ferrule::test::MadeTrace{}.bytes();
    return std::cout.flush() ? 0 : 1;
}
