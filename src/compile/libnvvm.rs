//! The functions of `nvvm.h`.

#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::ptr;

use super::failure;
use crate::error::{Error, Result};

/// `nvvmProgram`.
type Handle = *mut c_void;
/// `nvvmResult`, which is zero for success.
type Status = c_int;
type AddModule = unsafe extern "C" fn(Handle, *const u8, usize, *const c_char) -> Status;
/// Gives the size of a text, with its NUL, and then copies it.
type Text = (unsafe extern "C" fn(Handle, *mut usize) -> Status, unsafe extern "C" fn(Handle, *mut u8) -> Status);

/// The library is never unloaded, so these stay valid. NVIDIA documents all of them as safe to call from any thread.
pub struct LibNvvm {
    ir_version: unsafe extern "C" fn(*mut c_int, *mut c_int, *mut c_int, *mut c_int) -> Status,
    /// From CUDA 13.
    llvm_version: Option<unsafe extern "C" fn(*const c_char, *mut c_int) -> Status>,
    create: unsafe extern "C" fn(*mut Handle) -> Status,
    destroy: unsafe extern "C" fn(*mut Handle) -> Status,
    add_module: AddModule,
    /// From CUDA 10. It takes only the functions that are called.
    add_library: Option<AddModule>,
    compile: unsafe extern "C" fn(Handle, c_int, *const *const c_char) -> Status,
    result: Text,
    log: Text,
}

/// What libNVVM made of a program.
pub struct Answer {
    pub ptx: Option<String>,
    pub log: String,
}

impl LibNvvm {
    pub fn load(path: &Path) -> Result<Self> {
        let cannot_load = |error: libloading::Error| failure(format_args!("cannot load {}: {error}", path.display()));
        // SAFETY: the user has named this toolkit, and so vouches for the initializers of its library.
        let library = ManuallyDrop::new(unsafe { libloading::Library::new(path) }.map_err(cannot_load)?);
        macro_rules! function {
            ($name:literal) => {
                // SAFETY: the field that it goes to has the type that nvvm.h declares.
                unsafe { library.get($name) }.map(|symbol| *symbol).map_err(cannot_load)
            };
        }
        Ok(Self {
            ir_version: function!(b"nvvmIRVersion")?,
            llvm_version: function!(b"nvvmLLVMVersion").ok(),
            create: function!(b"nvvmCreateProgram")?,
            destroy: function!(b"nvvmDestroyProgram")?,
            add_module: function!(b"nvvmAddModuleToProgram")?,
            add_library: function!(b"nvvmLazyAddModuleToProgram").ok(),
            compile: function!(b"nvvmCompileProgram")?,
            result: (function!(b"nvvmGetCompiledResultSize")?, function!(b"nvvmGetCompiledResult")?),
            log: (function!(b"nvvmGetProgramLogSize")?, function!(b"nvvmGetProgramLog")?),
        })
    }

    /// The major and minor version of the IR that it reads.
    pub fn ir_version(&self) -> (c_int, c_int) {
        let mut numbers = [0; 4];
        let [major, minor, debug_major, debug_minor] = &mut numbers;
        // SAFETY: it writes one number through each pointer.
        unsafe { (self.ir_version)(major, minor, debug_major, debug_minor) };
        (numbers[0], numbers[1])
    }

    /// The release of LLVM that it reads for an architecture such as `compute_100`, if it says.
    pub fn llvm_version(&self, arch: &str) -> Option<u32> {
        let arch = CString::new(arch).ok()?;
        let mut major = 0;
        // SAFETY: it reads a terminated string, and writes one number.
        let status = unsafe { (self.llvm_version?)(arch.as_ptr(), &mut major) };
        major.try_into().ok().filter(|_| status == 0)
    }

    pub fn compile(&self, module: &[u8], libdevice: Option<&[u8]>, options: &[String]) -> Result<Answer> {
        let terminated = |option: &String| {
            CString::new(option.as_str()).map_err(|_| Error::usage(format_args!("{option:?} is no option of libNVVM")))
        };
        let options = options.iter().map(terminated).collect::<Result<Vec<_>>>()?;
        let pointers: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();
        let mut program = ptr::null_mut();
        // SAFETY: the program is used only between its creation and its destruction, each buffer is passed with its
        // own length, and all of them outlive it.
        unsafe {
            if (self.create)(&mut program) != 0 {
                return Err(failure("libNVVM cannot create a program"));
            }
            let add = |add: AddModule, bytes: &[u8], name: &CStr| {
                add(program, bytes.as_ptr(), bytes.len(), name.as_ptr()) == 0
            };
            let is_compiled = add(self.add_module, module, c"input")
                && libdevice.is_none_or(|bytes| add(self.add_library.unwrap_or(self.add_module), bytes, c"libdevice"))
                && (self.compile)(program, pointers.len() as c_int, pointers.as_ptr()) == 0;
            let answer = Answer { ptx: is_compiled.then(|| text(program, self.result)), log: text(program, self.log) };
            (self.destroy)(&mut program);
            Ok(answer)
        }
    }
}

/// # Safety
/// `program` is one that has not been destroyed.
unsafe fn text(program: Handle, (size_of, copy): Text) -> String {
    let mut size = 0;
    // SAFETY: it writes one number.
    unsafe { size_of(program, &mut size) };
    let mut bytes = vec![0; size + 1];
    // SAFETY: the buffer has the size that was asked for.
    unsafe { copy(program, bytes.as_mut_ptr()) };
    CStr::from_bytes_until_nul(&bytes).map(|text| text.to_string_lossy().into_owned()).unwrap_or_default()
}
