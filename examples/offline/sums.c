#include <stdio.h>
#include <xxhash.h>
#include <zlib.h>

int main(void) { printf("crc32 %lx, xxh32 %x\n", crc32(0, (const Bytef *)"a", 1), XXH32("a", 1, 0)); }
