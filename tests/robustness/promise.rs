//! What must hold for any bytes at all. The fuzzers and the tests ask the same.

#[path = "../common/streamed.rs"]
mod streamed;

use bcshift::{ErrorKind, Options, Outcome, Pointers, Release, Target};

const PROFILES: [&str; 12] = [
    "renderscript-11",
    "renderscript-14",
    "renderscript-19",
    "nvvm-9.2",
    "nvvm-12.9",
    "nvvm-13.5",
    "spir-1.2",
    "metal",
    "qir-1",
    "metallib",
    "metal-macos12",
    "dxil",
];

/// The settings that a byte stands for.
pub fn options(selector: u8) -> Options {
    let profiles = PROFILES.iter().map(|name| name.parse().expect("the profile exists"));
    let blackwell = "nvvm-13.5".parse::<Target>().and_then(|target| target.with_compute_capability(100));
    let targets: Vec<Target> =
        Release::all().map(Target::from).chain(profiles).chain([blackwell.expect("the profile exists")]).collect();
    let (round, index) = (usize::from(selector) / targets.len(), usize::from(selector) % targets.len());
    let mut options = Options::new(targets[index].clone());
    options.pointers = [Pointers::Auto, Pointers::Typed, Pointers::Opaque, Pointers::Uniform][round % 4];
    if options.validate().is_err() {
        options.pointers = Pointers::Auto;
    }
    options
}

/// Panics unless the file gives an error that explains itself, or output that reads back, suits its release, and is the
/// same module when it is streamed.
pub fn convert_or_explain(file: &[u8], options: &Options) -> Result<Vec<u8>, ErrorKind> {
    let converted = bcshift::convert(file, options).map_err(|error| {
        assert!(!error.to_string().is_empty());
        assert!(error.kind() != ErrorKind::Malformed || error.offset().is_some(), "no offset in: {error}");
        assert!(error.kind() != ErrorKind::Refused || error.report().is_some(), "no report with: {error}");
        error.kind()
    })?;
    if let Err(fault) = suits_release(&converted.bytes, &options.target, converted.report.source) {
        panic!("the output for {} {fault}", options.target);
    }
    if let Err(fault) = streamed::compare(file, options) {
        panic!("to {}: {fault}", options.target);
    }
    Ok(converted.bytes)
}

/// Whether a file is free of what the target's release lacks and `source` has.
///
/// A file is trusted to suit the release that wrote it, so most rules would not even look at an output. Here they
/// look at it as they did at the input.
pub fn suits_release(file: &[u8], target: &Target, source: Release) -> Result<(), String> {
    let release = target.release();
    let mut options = Options::new(release);
    options.assumed_source = Some(source.max(release));
    let report = bcshift::check(file, &options).map_err(|error| format!("does not read back: {error}"))?;
    match report.with_outcome(Outcome::Refused).find(|obstacle| concerns(&obstacle.id, target)) {
        Some(obstacle) => Err(format!("has what its release lacks: {obstacle}")),
        None => Ok(()),
    }
}

/// Whether a rule can be asked of an output for this target.
fn concerns(id: &str, target: &Target) -> bool {
    let name = target.to_string();
    match id {
        // These are about LLVM's own back ends, and a profile's consumer has another.
        "nvptx-orderings" | "nvptx-cluster-shapes" | "nvptx-grid-constants" => !name.starts_with("nvvm"),
        "gpu-processors" | "restricting-features" => *target == target.release().into(),
        // It would take the numbers that it has given for those of the source.
        "amdgpu-address-spaces" => false,
        _ => true,
    }
}

/// Panics unless the target's text for a text can be parsed as that release's. The parser has verified the input, so
/// the rewrites are held to dominance too.
fn print_or_refuse(text: &[u8], mut options: Options) {
    options.text = true;
    match bcshift::convert(text, &options) {
        Ok(printed) => {
            if let Err(error) = bcshift::info_from(&printed.bytes, Some(options.target.release())) {
                assert_eq!(error.kind(), ErrorKind::TooLarge, "the text for {} has a fault: {error}", options.target);
            }
        }
        Err(error) => assert_eq!(error.kind(), ErrorKind::Refused, "{error}"),
    }
}

/// Takes an input of the fuzzers: a file, and then a byte for [`options`].
pub fn replay(input: &[u8]) -> Option<Result<Vec<u8>, ErrorKind>> {
    let (&selector, file) = input.split_last()?;
    let outcome = convert_or_explain(file, &options(selector));
    if outcome.is_ok() && bcshift::check(file, &options(selector)).is_ok_and(|report| report.oldest_source.is_some()) {
        print_or_refuse(file, options(selector));
    }
    Some(outcome)
}
