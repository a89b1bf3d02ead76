RWStructuredBuffer<uint> entries : register(u0);
cbuffer Entry : register(b0) { uint index; uint value; };

void append() { entries[index] = value; }
