//! Running a confined process to its end: a compiler, or a whole program.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::PollFlags;

use super::start_up::{self, Handshake};
use super::{Breach, Child, Event, Exit, Pipes, Prints, Spec, Watch};
use crate::value::{Blob, Spool};

/// Sampling sees CPU time in coarse steps; the exact figure is judged afterwards.
const SAMPLING_SLACK: Duration = Duration::from_millis(50);

pub struct Ended {
    pub exit: Exit,
    /// Why it was stopped, or the limit that it turned out to have passed.
    pub breach: Option<Breach>,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
    pub stdout: Blob,
    pub prints: Prints,
}

/// With `stdin`, standard output is kept whole and apart from the prints.
pub fn run(spec: &Spec, stdin: Option<&Blob>, cancelled: &dyn Fn() -> bool) -> io::Result<Ended> {
    let mut pipes = Pipes::default();
    let mut stdout = None;
    if let Some(stdin) = stdin {
        let (reader, writer) = io::pipe()?;
        stdout = Some(reader);
        pipes.stdout = Some(writer.into());
        pipes.stdin = Some(private_copy(stdin)?.into());
    }
    let handshake = spec.announces_start.then(|| Handshake::new(&mut pipes.further)).transpose()?;
    let mut child = Child::spawn(spec, pipes)?;
    let mut watch = Watch::new(spec.limits, SAMPLING_SLACK, cancelled);
    let mut handshake = handshake.inspect(|_| watch.allowance = start_up::LONGEST);
    let (mut cpu_at_start, mut wall_at_start) = (Duration::ZERO, Duration::ZERO);
    let mut spool = Spool::default();
    let mut written = 0;
    let mut buffer = vec![0; 64 << 10];
    let breach = loop {
        let sources = [handshake.as_ref().map(Handshake::source), stdout.as_ref().map(AsFd::as_fd)];
        let sources: Vec<_> = sources.into_iter().flatten().map(|source| (source, PollFlags::IN)).collect();
        match child.wait(&sources, &mut watch)? {
            Event::Ready if handshake.as_ref().is_some_and(Handshake::is_due) => {
                let wall = watch.elapsed();
                if let Some(cpu) = handshake.take().and_then(|handshake| handshake.finish(child.pid)) {
                    (cpu_at_start, wall_at_start) = (cpu, wall);
                    watch.restart_clocks(SAMPLING_SLACK);
                }
            }
            Event::Ready => match stdout.as_mut().map_or(Ok(0), |reader| reader.read(&mut buffer))? {
                0 => stdout = None,
                count => {
                    written += count as u64;
                    spool.push(&buffer[..count])?;
                }
            },
            Event::Ended if written + watch.prints.total() <= spec.limits.output => {
                break child.file_breach(&watch);
            }
            Event::Ended => {}
            Event::Breached(breach) => break Some(breach),
        }
        if written + watch.prints.total() > spec.limits.output {
            break Some(Breach::Output);
        }
    };
    let remains = child.stop()?;
    Ok(Ended {
        exit: remains.exit,
        breach,
        cpu: remains.cpu.saturating_sub(cpu_at_start).max(watch.seen.cpu),
        wall: remains.wall.saturating_sub(wall_at_start),
        peak_memory: remains.peak_memory.max(watch.seen.resident),
        stdout: spool.finish(),
        prints: watch.prints,
    })
}

/// A nameless copy, which a program can seek, map or reopen as `/dev/stdin` without reaching the
/// case's file, and can leave unread without a broken pipe.
fn private_copy(blob: &Blob) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let mut file = File::from(rustix::fs::memfd_create("stdin", rustix::fs::MemfdFlags::CLOEXEC)?);
    #[cfg(not(target_os = "linux"))]
    let mut file = tempfile::tempfile()?;
    io::copy(&mut blob.reader()?, &mut file)?;
    file.rewind()?;
    Ok(file)
}
