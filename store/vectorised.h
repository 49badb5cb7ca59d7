#pragma once

/// Marks a function whose loops are worth compiling twice: for any x86-64 processor, and for one with AVX2. The
/// loader picks. clang cannot do this for a template, and a sanitizer is not ready by the time that the loader asks.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
#define HEARSAY_VECTORISED [[gnu::target_clones("avx2", "default")]]
#else
#define HEARSAY_VECTORISED
#endif
