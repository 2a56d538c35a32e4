//! The time, for the page and its worker.

/// As RFC 3339 text, with the local offset.
pub fn now() -> String {
    let now = js_sys::Date::new_0();
    let east = -now.get_timezone_offset();
    let local = String::from(js_sys::Date::new(&(now.get_time() + east * 60_000.0).into()).to_iso_string());
    let minutes = east.abs() as u32;
    format!(
        "{}{}{:02}:{:02}",
        local.trim_end_matches('Z'),
        if east < 0.0 { '-' } else { '+' },
        minutes / 60,
        minutes % 60
    )
}
