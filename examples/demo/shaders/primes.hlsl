// dxc: -T cs_6_0
// Counts the primes below the number of threads.

RWByteAddressBuffer Count : register(u0);

bool isPrime(uint number) {
  for (uint divisor = 2; divisor * divisor <= number; divisor++) {
    if (number % divisor == 0) {
      return false;
    }
  }
  return number >= 2;
}

[numthreads(64, 1, 1)]
void main(uint number : SV_DispatchThreadID) {
  uint inWave = WaveActiveCountBits(isPrime(number));
  if (WaveIsFirstLane()) {
    Count.InterlockedAdd(0, inWave);
  }
}
