#include "platform/memory.h"

#include <malloc.h>

namespace ferrule {

void keepFreedMemory() {
    // A whole MPO face and its working copies fit. Larger blocks still go back at once.
    constexpr int largestKeptBlock = 12 << 20;
    constexpr int mostKept = 24 << 20;
    mallopt(M_MMAP_THRESHOLD, largestKeptBlock);
    mallopt(M_TRIM_THRESHOLD, mostKept);
}

void returnFreedMemory() {
    // Setting a threshold also stops the C library from raising it to the size of the largest freed block.
    constexpr int largestKeptBlock = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, largestKeptBlock);
    mallopt(M_TRIM_THRESHOLD, 2 * largestKeptBlock);
}

} // namespace ferrule
