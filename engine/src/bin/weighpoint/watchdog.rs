//! The one place that holds every call and command to its memory and time, and stops one that nobody wants any more.
//!
//! The engine's own limits refuse what they can foresee, the same on every host. This is for all the rest. A call is
//! stopped by unwinding from one of the engine's checkpoints, so it has written nothing.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use weighpoint::unstable::base::alarm;
use weighpoint::unstable::base::error::{Error, ErrorKind, Result};

const BETWEEN_LOOKS: Duration = Duration::from_millis(10);
/// A call that has run for this long is heavy work.
const LONGEST_IF_LIGHT: Duration = Duration::from_millis(500);
/// Memory is the process's, and what an earlier call freed may still count. So a call must have added this much.
const LEAST_GROWTH: usize = 32 << 20;

static RUNNING: Mutex<Vec<Running>> = Mutex::new(Vec::new());
static HAS_BEGUN: Condvar = Condvar::new();

thread_local! {
    static CURRENT: RefCell<Option<Leash>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub megabytes: usize,
    pub seconds: Option<u64>,
}

/// By which one call is stopped. It holds the reason.
#[derive(Clone, Default)]
pub struct Leash(Arc<OnceLock<Error>>);

struct Running {
    leash: Leash,
    allowance: Allowance,
    began: Instant,
    /// The least that the process has had in memory since.
    least_bytes: usize,
    /// If so, the memory may not be its own, and it is only told to try again.
    had_company: bool,
}

/// What a stopped call unwinds with.
struct Stopped(Error);

fn running() -> MutexGuard<'static, Vec<Running>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn sound_alarm(all: &[Running]) {
    alarm::set(all.iter().any(|own| own.leash.0.get().is_some()), stop_if_asked);
}

pub fn busy() -> Error {
    Error::new(ErrorKind::Busy, "The server is busy with other heavy calls.", "Try again in a few seconds.")
}

impl Leash {
    pub fn cancel(&self) {
        self.0.get_or_init(|| Error::new(ErrorKind::Cancelled, "The call was cancelled.", "Call again."));
        sound_alarm(&running());
    }

    /// A panic of `work` goes on its way.
    pub fn run<T>(&self, allowance: Allowance, work: impl FnOnce() -> T) -> Result<T> {
        static WATCHER: Once = Once::new();
        // If no thread can be had, the engine's own limits still hold.
        WATCHER.call_once(|| drop(thread::Builder::new().stack_size(1 << 16).spawn(watch)));
        let mut all = running();
        all.push(Running {
            leash: self.clone(),
            allowance,
            began: Instant::now(),
            least_bytes: usize::MAX,
            had_company: false,
        });
        sound_alarm(&all);
        drop(all);
        HAS_BEGUN.notify_one();

        CURRENT.set(Some(self.clone()));
        let ended = panic::catch_unwind(AssertUnwindSafe(work));
        CURRENT.set(None);

        let mut all = running();
        all.retain(|own| !Arc::ptr_eq(&own.leash.0, &self.0));
        sound_alarm(&all);
        drop(all);
        ended.map_err(|cause| cause.downcast::<Stopped>().map_or_else(|other| panic::resume_unwind(other), |own| own.0))
    }
}

/// For whatever waits or repeats outside the engine.
pub fn stop_if_asked() {
    let reason = CURRENT.with_borrow(|leash| leash.as_ref()?.0.get().cloned());
    if let Some(reason) = reason.filter(|_| !thread::panicking()) {
        panic::resume_unwind(Box::new(Stopped(reason)));
    }
}

/// The last chance to stop. What a call then writes, it must also report.
pub fn before_writing() {
    stop_if_asked();
    CURRENT.set(None);
}

/// How many heavy calls may run at once.
pub fn most_heavy() -> usize {
    thread::available_parallelism().map_or(1, usize::from).max(4)
}

fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// glibc holds on to what earlier calls have freed, which would count against those that are running.
fn give_back_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "it takes no pointer, and may be called from any thread at any time")]
    unsafe {
        libc::malloc_trim(0);
    }
}

fn watch() {
    let most_heavy = most_heavy();
    loop {
        drop(HAS_BEGUN.wait_while(running(), |all| all.is_empty()));
        thread::sleep(BETWEEN_LOOKS);
        let most_megabytes = running().iter().map(|own| own.allowance.megabytes).min();
        let mut bytes = resident_bytes();
        if most_megabytes.is_some_and(|most| bytes >> 20 > most) {
            give_back_freed_memory();
            bytes = resident_bytes();
        }
        let mut all = running();
        let is_heavy = |own: &&mut Running| own.began.elapsed() > LONGEST_IF_LIGHT;
        for own in all.iter_mut().filter(is_heavy).skip(most_heavy) {
            own.leash.0.get_or_init(busy);
        }
        let has_company = all.len() > 1;
        // The latest gives way first. What it frees may be enough for the rest, so they wait to see.
        let mut is_being_freed = all.iter().any(|own| own.leash.0.get().is_some());
        for own in all.iter_mut().rev() {
            own.had_company |= has_company;
            if let Some(reason) = own.excess(bytes, is_being_freed) {
                own.leash.0.get_or_init(|| reason);
                is_being_freed = true;
            }
        }
        sound_alarm(&all);
    }
}

impl Running {
    fn excess(&mut self, bytes: usize, is_being_freed: bool) -> Option<Error> {
        let over = |limit: String, flag: &str| {
            let hint = format!("Use a smaller model or shorter names, or ask for less detail. Or raise {flag}.");
            Error::new(ErrorKind::TooLarge, format!("This is over the limit of {limit}."), hint)
        };
        let Allowance { megabytes, seconds } = self.allowance;
        self.least_bytes = self.least_bytes.min(bytes);
        let growth = bytes - self.least_bytes;
        let most = if is_being_freed { megabytes.saturating_add(megabytes / 4) } else { megabytes };
        if bytes >> 20 > most && growth > LEAST_GROWTH {
            return Some(if self.had_company {
                busy()
            } else {
                over(format!("{megabytes} MB of memory"), "--max-memory")
            });
        }
        let passed = seconds.filter(|seconds| self.began.elapsed().as_secs() >= *seconds);
        passed.map(|seconds| over(format!("{seconds} s for one call"), "--max-seconds"))
    }
}
