// What LeetCode declares for a C++ solution, after the standard library.
using namespace std;
