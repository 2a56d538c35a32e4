//! API keys, each with an optional number of tool calls a day.

use std::path::Path;

use weighpoint::unstable::base::error::{Error, Result};

use super::quota::Quota;
use crate::{files, secret};

const VARIABLE: &str = "WEIGHPOINT_API_KEYS";

pub struct Key {
    secret: String,
    pub quota: Option<Quota<()>>,
}

/// From the file and the environment: `key` or `key:quota`, between lines or commas.
pub fn read(file: Option<&Path>) -> Result<Vec<Key>> {
    let listed = file.map(files::read_text).transpose()?.unwrap_or_default();
    let text = format!("{}\n{}", listed.trim_start_matches('\u{feff}'), std::env::var(VARIABLE).unwrap_or_default());
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let entries = lines.flat_map(|line| line.split(',')).map(str::trim).filter(|entry| !entry.is_empty());
    let keys = entries.zip(1..).map(|(entry, number)| {
        let (secret, quota) =
            entry.split_once(':').map_or((entry, None), |(secret, quota)| (secret.trim(), Some(quota.trim().parse())));
        match quota.transpose() {
            Ok(quota) if !secret.is_empty() && secret.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Ok(Key { secret: secret.into(), quota: quota.map(Quota::new) })
            }
            // The message leaves the entry out, since it may be a secret.
            _ => Err(Error::invalid(
                format!("API key {number} cannot be read."),
                "Write each as KEY or KEY:CALLS_A_DAY, with no spaces.",
            )),
        }
    });
    let keys = keys.collect::<Result<Vec<_>>>()?;
    match file.filter(|_| keys.is_empty()) {
        Some(file) => Err(Error::missing(format!("There are no API keys in {}.", file.display()), "Add one a line.")),
        None => Ok(keys),
    }
}

/// Looks at every key, so that the time taken says nothing of which is near.
pub fn find(keys: &[Key], offered: &str) -> Option<usize> {
    keys.iter()
        .enumerate()
        .fold(None, |found, (index, key)| if secret::are_equal(&key.secret, offered) { Some(index) } else { found })
}
