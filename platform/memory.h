#pragma once

namespace ferrule {

/// Keeps freed memory for the next picture. Otherwise the kernel hands out and clears fresh pages for each
/// one, which takes a tenth of the time of grading it.
void keepFreedMemory();

/// Gives freed memory back to the system at once. Otherwise each of a server's threads keeps as much as its
/// largest message has needed.
void returnFreedMemory();

} // namespace ferrule
