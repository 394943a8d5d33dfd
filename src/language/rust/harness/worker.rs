//! The forking loop, the clocks and the replies.

use std::fs::File;
use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::os::unix::io::FromRawFd;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::{crash, system, Request, Returned};

const REQUESTS: i32 = 3;
const REPLIES: i32 = 4;
const EXIT_RECORDS: i32 = 5;
/// A reply's length, its first byte and the usage.
pub(crate) const HEADER: usize = 4 + 1 + 17;

static CASE_PROCESS: AtomicU32 = AtomicU32::new(0);
static CPU_START: AtomicU64 = AtomicU64::new(0);
static WALL_START: AtomicU64 = AtomicU64::new(0);

/// Runs `case` in a new child for each request. `catches_panics` tells whether the solution may.
pub fn serve(catches_panics: bool, case: fn(Request)) {
    crash::install(catches_panics);
    flush_prints();
    send(REPLIES, b"\x01\0\0\0R");
    loop {
        match unsafe { system::fork() } {
            -1 => system::exit(1),
            0 => run_case(case),
            child => record_exit(child),
        }
    }
}

fn run_case(case: fn(Request)) -> ! {
    unsafe { system::close(EXIT_RECORDS) };
    CASE_PROCESS.store(std::process::id(), Relaxed);
    if let Ok(bytes) = read_request() {
        if std::panic::catch_unwind(|| case(Request::new(bytes))).is_err() {
            crash::report_panic();
        }
    }
    system::exit(1)
}

fn read_request() -> io::Result<Vec<u8>> {
    let mut requests = pipe(REQUESTS);
    let mut length = [0; 4];
    requests.read_exact(&mut length)?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    requests.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn record_exit(child: i32) {
    let mut status = 0;
    let mut usage = system::Usage::default();
    while unsafe { system::wait4(child, &mut status, 0, &mut usage) } < 0 {
        if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            system::exit(1);
        }
    }
    let mut record = [0; 24];
    let fields = [i64::from(status), usage.cpu_microseconds(), usage.max_resident];
    for (place, field) in record.chunks_mut(8).zip(fields) {
        place.copy_from_slice(&field.to_le_bytes());
    }
    send(EXIT_RECORDS, &record);
    if status != 0 && grader_has_left() {
        system::exit(0);
    }
}

fn grader_has_left() -> bool {
    let mut poll = system::Poll { descriptor: REQUESTS, events: 0, happened: 0 };
    unsafe { system::poll(&mut poll, 1, 0) };
    poll.happened & system::POLLHUP != 0
}

/// Frees the request and starts the clocks.
pub fn start(request: Request) {
    drop(request);
    WALL_START.store(system::nanoseconds(system::CLOCK_MONOTONIC), Relaxed);
    CPU_START.store(system::nanoseconds(system::CLOCK_PROCESS_CPUTIME_ID), Relaxed);
}

/// Replies with what the solution returned, and ends the case.
pub fn finish<T: Returned>(value: T) {
    let mut frame = begin_value();
    value.encode(&mut frame);
    flush_prints();
    reply(&mut frame)
}

fn begin_value() -> Vec<u8> {
    let header = header(b'V');
    let mut frame = Vec::with_capacity(256);
    frame.extend_from_slice(&header);
    frame
}

pub(crate) fn fail(text: &str) -> ! {
    let mut frame = [&header(b'F')[..], b"e", text.as_bytes()].concat();
    flush_prints();
    reply(&mut frame)
}

/// The start of a reply, with the time used so far.
pub(crate) fn header(tag: u8) -> [u8; HEADER] {
    let since = |start: &AtomicU64, clock: i32| match start.load(Relaxed) {
        0 => 0,
        start => system::nanoseconds(clock) - start,
    };
    let cpu = since(&CPU_START, system::CLOCK_PROCESS_CPUTIME_ID);
    let wall = since(&WALL_START, system::CLOCK_MONOTONIC);
    let mut children = system::Usage::default();
    unsafe { system::getrusage(system::RUSAGE_CHILDREN, &mut children) };
    let mut header = [0; HEADER];
    header[4] = tag;
    header[5..13].copy_from_slice(&(cpu + children.cpu_microseconds() as u64 * 1000).to_le_bytes());
    header[13..21].copy_from_slice(&wall.to_le_bytes());
    header
}

pub(crate) fn reply(frame: &mut [u8]) -> ! {
    // A process that the solution forked may get here too.
    if std::process::id() == CASE_PROCESS.load(Relaxed) {
        let length = u32::try_from(frame.len() - 4).unwrap_or(u32::MAX);
        frame[..4].copy_from_slice(&length.to_le_bytes());
        send(REPLIES, frame);
    }
    system::exit(0)
}

pub(crate) fn flush_prints() {
    // The solution may have closed its output, which is no fault.
    io::stdout().flush().ok();
}

fn send(descriptor: i32, bytes: &[u8]) {
    if pipe(descriptor).write_all(bytes).is_err() {
        system::exit(1);
    }
}

fn pipe(descriptor: i32) -> ManuallyDrop<File> {
    ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })
}
