//! The grader's handle on a confined process.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

use super::channel::{self, Order, Remains, Spec, Started};
use super::interrupt::yield_to_interrupt;
use super::pool::Warden;
use super::tree::Tree;
use super::{Breach, Watch, scratch};

const PIPE_CAPACITY: usize = 64 << 10;

/// The child's ends of its pipes. Standard error always goes to its prints.
#[derive(Default)]
pub struct Pipes {
    /// Else `/dev/null`.
    pub stdin: Option<OwnedFd>,
    /// Else the prints.
    pub stdout: Option<OwnedFd>,
    /// Descriptors 3 and up.
    pub further: Vec<OwnedFd>,
}

pub enum Event {
    /// One of the sources can be read or written.
    Ready,
    /// The process, and all that it started, is gone.
    Ended,
    Breached(Breach),
}

/// Dropping it kills the process and all that it started.
pub struct Child {
    /// Taken only when dropped.
    warden: Option<Warden>,
    pub(super) pid: i32,
    tree: Tree,
    prints: Option<PipeReader>,
    buffer: Box<[u8]>,
    remains: Option<Remains>,
}

impl Child {
    pub fn spawn(spec: &Spec, pipes: Pipes) -> io::Result<Child> {
        let (prints, prints_writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&prints, true)?;
        let stdin = pipes.stdin.map_or_else(|| File::open("/dev/null").map(OwnedFd::from), Ok)?;
        let stdout = pipes.stdout.as_ref().map_or(prints_writer.as_fd(), AsFd::as_fd);
        let mut descriptors = vec![stdin.as_fd(), stdout, prints_writer.as_fd()];
        descriptors.extend(pipes.further.iter().map(AsFd::as_fd));

        let warden = Warden::hire().inspect_err(|_| yield_to_interrupt())?;
        let asked = channel::send(&warden.socket, &Order::Spawn(spec), &descriptors);
        let (started, _) =
            asked.and_then(|()| channel::receive::<Started>(&warden.socket)).map_err(lost_warden)?;
        match started {
            Ok(pid) => Ok(Child {
                pid,
                tree: Tree::new(warden.pid, pid, spec.only_forks),
                warden: Some(warden),
                prints: Some(prints),
                buffer: vec![0; PIPE_CAPACITY].into(),
                remains: None,
            }),
            Err(why) => {
                warden.release();
                Err(io::Error::other(format!("cannot start {}: {why}", spec.command.program.display())))
            }
        }
    }

    fn warden(&self) -> &Warden {
        self.warden.as_ref().expect("a child has its warden until it is dropped")
    }

    pub fn scratch(&self) -> &Path {
        &self.warden().scratch
    }

    /// Collects prints and enforces the limits until one of `sources` is ready.
    pub fn wait(&mut self, sources: &[(BorrowedFd, PollFlags)], watch: &mut Watch) -> io::Result<Event> {
        loop {
            let mut polled: Vec<PollFd> = vec![PollFd::new(&*self.warden().socket, PollFlags::IN)];
            polled.extend(sources.iter().map(|(source, flags)| PollFd::new(source, *flags)));
            polled.extend(self.prints.as_ref().map(|prints| PollFd::new(prints, PollFlags::IN)));
            let timeout = Timespec::try_from(watch.until_next_sample()).map_err(io::Error::other)?;
            retry_on_intr(|| poll(&mut polled, Some(&timeout)))?;
            let is_ready =
                |index: usize| polled.get(index).is_some_and(|source| !source.revents().is_empty());
            let has_ended = is_ready(0);
            let has_printed = is_ready(sources.len() + 1);
            let has_ready_source = (1..=sources.len()).any(is_ready);

            let is_due = !has_ended && watch.until_next_sample().is_zero();
            let mut breach = is_due.then(|| self.sample(watch)).flatten();
            if has_printed {
                breach = breach.or(self.drain_prints(watch)?);
            }
            match breach {
                Some(breach) => return Ok(Event::Breached(breach)),
                None if has_ready_source => return Ok(Event::Ready),
                None if has_ended && !has_printed => return Ok(Event::Ended),
                None => {}
            }
        }
    }

    /// Takes all that had been printed by now: no more than a pipe can hold.
    pub fn drain_prints(&mut self, watch: &mut Watch) -> io::Result<Option<Breach>> {
        match self.prints.as_mut().map_or(Ok(0), |prints| prints.read(&mut self.buffer)) {
            Ok(0) => self.prints = None,
            Ok(count) => watch.prints.push(&self.buffer[..count]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        Ok((watch.prints.total() > watch.limits.output).then_some(Breach::Output))
    }

    fn sample(&mut self, watch: &mut Watch) -> Option<Breach> {
        let breach = watch.record(self.tree.sample(watch.limits.resident()));
        breach.or_else(|| self.file_breach(watch))
    }

    pub fn file_breach(&self, watch: &Watch) -> Option<Breach> {
        scratch::is_over(self.scratch(), watch.limits.file_size).then_some(Breach::FileSize)
    }

    /// Takes stock after a case. Gives any breach, and whether the case left a process or a file behind.
    pub fn take_stock(&mut self, watch: &mut Watch) -> (Option<Breach>, bool) {
        let left_something = self.tree.has_strays() || !scratch::is_empty(self.scratch());
        let breach = (left_something || watch.was_sampled()).then(|| self.sample(watch)).flatten();
        (breach, left_something)
    }

    /// The process's highest resident size so far.
    pub fn peak_memory(&mut self) -> u64 {
        self.tree.root_peak()
    }

    /// Kills whatever is left, and says how the process ended.
    pub fn stop(&mut self) -> io::Result<Remains> {
        if let Some(remains) = self.remains {
            return Ok(remains);
        }
        let socket = &self.warden().socket;
        let asked = channel::send(socket, &Order::<&Spec>::Kill, &[]);
        let (remains, _) = asked.and_then(|()| channel::receive(socket)).map_err(lost_warden)?;
        Ok(*self.remains.insert(remains))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let cleared = self.stop().and_then(|_| scratch::empty(self.scratch()));
        if let Some(warden) = self.warden.take() {
            if cleared.is_ok() { warden.release() } else { warden.dismiss() }
        }
    }
}

fn lost_warden(error: io::Error) -> io::Error {
    yield_to_interrupt();
    io::Error::other(format!("lost the helper process that looks after solutions: {error}"))
}
