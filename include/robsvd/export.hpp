#pragma once

// The library hides every other symbol, so its internals never meet a caller's differently compiled ones.
#define ROBSVD_API __attribute__((visibility("default")))
