// Programs written in Rust, such as uv and typst, draw random bytes from this library, which Wine 8 lacks.
__declspec(dllimport) unsigned char SystemFunction036(void *bytes, unsigned long count);

__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
