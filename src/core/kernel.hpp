#pragma once

// Marks a tight loop over rows. It is compiled for plain x86-64, AVX2 and AVX-512, and the loader
// picks the best that the processor has. GCC assumes that such a function never throws, so a
// kernel reports trouble through its result.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__clang__) && __GNUC__ >= 12
#define AMPSIM_KERNEL __attribute__((target_clones("default", "arch=x86-64-v3", "arch=x86-64-v4")))
#else
#define AMPSIM_KERNEL
#endif
