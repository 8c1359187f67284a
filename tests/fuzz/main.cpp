#include "tests/fuzz/targets.h"

#include <filesystem>
#include <fstream>

// libFuzzer's entry points. The program is started as: fuzz_readers --TARGET CORPUS [OPTION...].
// With "--seed", it only writes each target's seeds into a folder of that name under CORPUS.
namespace {

const ferrule::test::FuzzTarget*& chosen() {
    static const ferrule::test::FuzzTarget* target = nullptr;
    return target;
}

void writeSeeds(const std::filesystem::path& corpus) {
    for (const auto& [name, target] : ferrule::test::fuzzTargets()) {
        std::filesystem::create_directories(corpus / name);
        for (std::size_t index = 0; index < target.seeds.size(); ++index) {
            std::ofstream(corpus / name / ("seed" + std::to_string(index))) << target.seeds[index];
        }
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    const std::vector<std::string> given(*words, *words + *count);
    if (given.at(1) == "--seed") {
        writeSeeds(given.at(2));
        std::quick_exit(0);
    }
    chosen() = &ferrule::test::fuzzTargets().at(given.at(1).substr(2));
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    chosen()->reads({bytes, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
