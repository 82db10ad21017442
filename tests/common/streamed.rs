//! Compares a conversion that streams the bodies with one that holds them.

use bcshift::Options;

pub fn streaming(options: &Options) -> Options {
    let mut options = options.clone();
    options.streams_from_bytes = 0;
    options
}

/// Returns whether the bodies were streamed, which shows in the blanks of the output.
pub fn compare(input: &[u8], options: &Options) -> Result<bool, String> {
    let mut holding = options.clone();
    holding.streams_from_bytes = usize::MAX;
    let (held, streamed) = match (bcshift::convert(input, &holding), bcshift::convert(input, &streaming(options))) {
        (Ok(held), Ok(streamed)) => (held, streamed),
        (Err(held), Err(streamed)) if held.to_string() == streamed.to_string() => return Ok(false),
        (held, streamed) => return Err(format!("held: {:?}; streamed: {:?}", held.err(), streamed.err())),
    };
    if held.report != streamed.report {
        return Err(format!("held: {:#?}; streamed: {:#?}", held.report, streamed.report));
    }
    if held.bytes == streamed.bytes {
        return Ok(false);
    }
    let [held, streamed] = [held, streamed].map(|output| sorted_lines(&output.bytes, options));
    match held.iter().zip(&streamed).find(|(one, other)| one != other) {
        None if held.len() == streamed.len() => Ok(true),
        difference => Err(format!("held and streamed differ in {difference:#?}")),
    }
}

/// The text of a module, with its named types in an order of their own, since they come in that of their ids.
fn sorted_lines(bitcode: &[u8], options: &Options) -> Vec<String> {
    let mut printing = Options::new(options.target.release());
    printing.text = true;
    let text = bcshift::convert(bitcode, &printing).map_or_else(|error| error.to_string().into(), |text| text.bytes);
    let text = String::from_utf8_lossy(&text);
    let (mut types, others): (Vec<_>, Vec<_>) = text.lines().map(String::from).partition(|line| line.starts_with('%'));
    types.sort();
    [types, others].concat()
}
