// The C++ part of the runtime: standard streams, and exceptions that nothing catches.
#include "internal.h"

#include <cxxabi.h>

#include <cstdio>
#include <exception>
#include <iostream>
#include <new>
#include <typeinfo>

namespace {

// The stack is not unwound for such an exception, so the frames are those of the `throw`.
[[noreturn]] void report_exception() {
    const std::type_info *type = abi::__cxa_current_exception_type();
    if (type == nullptr) {
        verdikt_fail_here('e', "std::terminate was called");
    }
    const char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    const char *what = "";
    try {
        throw;
    } catch (const std::exception &exception) {
        what = exception.what();
    } catch (const char *text) {
        what = text;
    } catch (const std::string &text) {
        what = text.c_str();
    } catch (...) {
    }
    char text[1000];
    std::snprintf(text, sizeof text, "uncaught exception %s%s%s", name ? name : type->name(), *what ? ": " : "", what);
    verdikt_fail_here(*type == typeid(std::bad_alloc) ? 'm' : 'e', text);
}

// `flush` does nothing for a stream in a failed state, and may throw.
template <class Stream> void drain(Stream &stream) {
    if (stream.rdbuf() != nullptr) {
        stream.rdbuf()->pubsync();
    }
}

bool streams_exist = false;

struct Streams {
    Streams() {
        streams_exist = true;
    }
    std::ios_base::Init init;
} streams;

}  // namespace

void verdikt_prepare_language() {
    // Set up before the fork, so that no case pays for it.
    new Streams;
    std::set_terminate(report_exception);
}

void verdikt_flush_language() {
    if (streams_exist) {
        drain(std::cout);
        drain(std::clog);
        drain(std::wcout);
    }
}
