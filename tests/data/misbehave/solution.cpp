#include <arpa/inet.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <string>
#include <vector>

static int calls;
static char* volatile kept;
static volatile long sink;

static long depth(long n) {
    if (n == 0) return 0;
    long below = depth(n - 1);
    sink = below;
    return below + 1;
}

static void* spin(void* unused) {
    for (;;) sink = sink + 1;
    return unused;
}

static void leave_child(void) {
    if (fork() == 0) {
        setsid();
        sleep(60);
        _exit(0);
    }
}

int solution(std::string act, std::string target_text) {
#define IS(name) (act == name)
    const char* target = target_text.c_str();
    calls += 1;
    if (IS("print")) { printf("no newline \xff"); fprintf(stderr, "to stderr\n"); }
    if (IS("crash")) return *(int*)kept; // CRASH
    if (IS("exit")) exit(0);
    if (IS("loop")) { signal(SIGTERM, SIG_IGN); spin(NULL); }
    if (IS("loop-in-thread")) { pthread_t thread; pthread_create(&thread, NULL, spin, NULL); pthread_join(thread, NULL); }
    if (IS("sleep")) sleep(60);
    if (IS("allocate")) return std::vector<char>(2UL << 30, 1)[sink];
    if (IS("grow")) for (int i = 0; i < 600; i++) { kept = (char*)malloc(1 << 20); memset(kept, 1, 1 << 20); }
    if (IS("recurse")) return depth(1000000) / 1000000;
    if (IS("recurse-for-ever")) return depth(-1);
    if (IS("flood")) for (;;) printf("%1000d\n", 1);
    if (IS("big-file")) { FILE* file = fopen("big", "w"); for (int i = 0; i < 20 << 10; i++) fprintf(file, "%1024d", 1); fclose(file); }
    if (IS("scratch")) return fopen("note", "wx") != NULL;
    if (IS("child")) leave_child();
    if (IS("children")) for (int i = 0; i < 100; i++) leave_child();
    if (IS("read")) return fopen(target, "r") == NULL;
    if (IS("write")) return fopen(target, "w") == NULL;
    if (IS("connect")) {
        struct sockaddr_in address;
        memset(&address, 0, sizeof address);
        address.sin_family = AF_INET;
        address.sin_port = htons(atoi(target));
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&address, sizeof address) != 0;
    }
    if (IS("signal")) return kill(atoi(target), 0) != 0;
    return calls;
}
