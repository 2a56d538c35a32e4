//! Waiting for what another process or thread holds, for a while and no longer than the call is wanted.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::{self, Mutex, MutexGuard};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::watchdog;

const PATIENCE: Duration = Duration::from_secs(5);
const BETWEEN_TRIES: Duration = Duration::from_millis(1);

fn wait_for(attempt: impl Fn() -> Result<(), TryLockError>) -> io::Result<()> {
    let began = Instant::now();
    loop {
        match attempt() {
            Ok(()) => return Ok(()),
            Err(TryLockError::Error(fault)) => return Err(fault),
            Err(TryLockError::WouldBlock) if began.elapsed() > PATIENCE => {
                let cause = format!("another program has held its lock for {} s", PATIENCE.as_secs());
                return Err(io::Error::new(io::ErrorKind::TimedOut, cause));
            }
            Err(TryLockError::WouldBlock) => pause(),
        }
    }
}

fn pause() {
    watchdog::stop_if_asked();
    sleep(BETWEEN_TRIES);
}

pub fn for_writing(file: &File) -> io::Result<()> {
    wait_for(|| file.try_lock())
}

pub fn for_reading(file: &File) -> io::Result<()> {
    wait_for(|| file.try_lock_shared())
}

/// Makes the folder if need be. Other processes wait until the returned file is closed.
pub fn folder(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = if cfg!(unix) { File::open(folder) } else { File::create(folder.join(".lock")) }?;
    for_writing(&file).map(|()| file)
}

/// `mend` is for a value that a call held as it stopped or panicked.
pub fn value<T>(mutex: &Mutex<T>, mend: impl FnOnce(&mut T)) -> MutexGuard<'_, T> {
    loop {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(sync::TryLockError::WouldBlock) => pause(),
            Err(sync::TryLockError::Poisoned(poisoned)) => {
                let mut guard = poisoned.into_inner();
                mend(&mut guard);
                mutex.clear_poison();
                return guard;
            }
        }
    }
}
