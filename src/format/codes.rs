//! Block ids and record codes. A name that ends in a release is the form that this release was the last to write.

/// Declares one module of codes per block, with a function that names them.
macro_rules! codes {
    ($($(#[$doc:meta])* $module:ident { $($name:ident = $code:literal,)* })*) => {$(
        $(#[$doc])*
        pub mod $module {
            $(pub const $name: u32 = $code;)*

            pub fn name(code: u32) -> Option<&'static str> {
                match code {
                    $($name => Some(stringify!($name)),)*
                    _ => None,
                }
            }
        }
    )*};
}

codes! {
    /// Two ids were reused: 10 held the types up to 2.9, and 13, inside a module, their names.
    block {
        BLOCK_INFO = 0, MODULE = 8, ATTRIBUTE_LISTS = 9, ATTRIBUTE_GROUPS = 10, CONSTANTS = 11, FUNCTION = 12,
        IDENTIFICATION = 13, VALUE_NAMES = 14, METADATA = 15, ATTACHMENTS = 16, TYPES = 17, USE_LISTS = 18,
        MODULE_PATHS = 19, THIN_SUMMARY = 20, BUNDLE_TAGS = 21, METADATA_KINDS = 22, STRING_TABLE = 23,
        FULL_SUMMARY = 24, SYMBOL_TABLE = 25, SYNC_SCOPES = 26,
    }
    identification { PRODUCER = 1, EPOCH = 2, }
    module {
        VERSION = 1, TRIPLE = 2, DATALAYOUT = 3, ASM = 4, SECTION_NAME = 5, DEPENDENT_LIBRARY = 6, VARIABLE = 7,
        FUNCTION = 8, ALIAS_3_7 = 9, GC_NAME = 11, COMDAT = 12, VALUE_NAMES_OFFSET = 13, ALIAS = 14,
        METADATA_COUNT = 15, SOURCE_FILENAME = 16, HASH = 17, IFUNC = 18, ASM_PROPERTY = 19, GUIDS = 20,
    }
    attribute { MASKS = 1, LIST = 2, GROUP = 3, }
    /// `HALF` has the code that structs had up to 2.9.
    types {
        COUNT = 1, VOID = 2, FLOAT = 3, DOUBLE = 4, LABEL = 5, OPAQUE = 6, INTEGER = 7, POINTER = 8,
        FUNCTION_3_0 = 9, HALF = 10, ARRAY = 11, VECTOR = 12, X86_FP80 = 13, FP128 = 14, PPC_FP128 = 15,
        METADATA = 16, X86_MMX = 17, LITERAL_STRUCT = 18, NAME = 19, IDENTIFIED_STRUCT = 20, FUNCTION = 21,
        TOKEN = 22, BFLOAT = 23, X86_AMX = 24, OPAQUE_POINTER = 25, TARGET = 26, BYTE = 27,
    }
    constant {
        SET_TYPE = 1, NULL = 2, UNDEF = 3, INTEGER = 4, WIDE_INTEGER = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8,
        C_STRING = 9, BINARY = 10, CAST = 11, GEP_18 = 12, SELECT = 13, EXTRACT_ELEMENT = 14, INSERT_ELEMENT = 15,
        SHUFFLE = 16, COMPARE = 17, ASM_3_1 = 18, RESIZING_SHUFFLE = 19, INBOUNDS_GEP_18 = 20, BLOCK_ADDRESS = 21,
        DATA = 22, ASM_12 = 23, INRANGE_GEP_18 = 24, UNARY = 25, POISON = 26, DSO_LOCAL_EQUIVALENT = 27,
        ASM_13 = 28, NO_CFI = 29, ASM = 30, INRANGE_GEP = 31, GEP = 32, PTRAUTH_21 = 33, PTRAUTH = 34, BYTE = 35,
        WIDE_BYTE = 36,
    }
    function {
        BLOCK_COUNT = 1, BINARY = 2, CAST = 3, GEP_3_6 = 4, SCALAR_SELECT = 5, EXTRACT_ELEMENT = 6,
        INSERT_ELEMENT = 7, SHUFFLE = 8, SCALAR_COMPARE = 9, RET = 10, BR = 11, SWITCH = 12, INVOKE = 13,
        UNWIND = 14, UNREACHABLE = 15, PHI = 16, MALLOC = 17, FREE = 18, ALLOCA = 19, LOAD = 20, STORE_2_7 = 21,
        CALL_2_7 = 22, VA_ARG = 23, STORE_3_6 = 24, GET_RESULT = 25, EXTRACT_VALUE = 26, INSERT_VALUE = 27,
        COMPARE = 28, SELECT = 29, INBOUNDS_GEP_3_6 = 30, INDIRECT_BR = 31, LOCATION_2_7 = 32, SAME_LOCATION = 33,
        CALL = 34, LOCATION = 35, FENCE = 36, CMPXCHG_3_6 = 37, RMW_12 = 38, RESUME = 39, LANDING_PAD_3_6 = 40,
        ATOMIC_LOAD = 41, ATOMIC_STORE_3_6 = 42, GEP = 43, STORE = 44, ATOMIC_STORE = 45, CMPXCHG = 46,
        LANDING_PAD = 47, CLEANUP_RET = 48, CATCH_RET = 49, CATCH_PAD = 50, CLEANUP_PAD = 51, CATCH_SWITCH = 52,
        BUNDLE = 55, UNARY = 56, CALL_BR = 57, FREEZE = 58, RMW = 59, BLOCK_ADDRESS_USERS = 60, DEBUG_VALUE = 61,
        DEBUG_DECLARE = 62, DEBUG_ASSIGN = 63, DEBUG_SIMPLE_VALUE = 64, DEBUG_LABEL = 65, DEBUG_DECLARE_VALUE = 66,
    }
    /// The debug-info records are in versions/, with their layouts.
    metadata {
        STRING = 1, VALUE = 2, TUPLE = 3, NAME = 4, DISTINCT_TUPLE = 5, KIND = 6, TUPLE_3_5 = 8,
        LOCAL_TUPLE_3_5 = 9, NAMED_LIST = 10, ATTACHMENT = 11, STRINGS = 35, GLOBAL_ATTACHMENT = 36,
        INDEX_OFFSET = 38, INDEX = 39, ARGUMENT_LIST = 46,
    }
    names { VALUE = 1, BLOCK = 2, FUNCTION = 3, }
    /// Blocks with one kind of record: the string table, bundle tags, sync scopes and type names.
    list { ENTRY = 1, }
}

pub const TYPES_2_9: u32 = block::ATTRIBUTE_GROUPS;
pub const TYPE_NAMES_2_9: u32 = block::IDENTIFICATION;
pub const STRUCT_2_9: u32 = types::HALF;

/// LLVM 3.6 gave new meanings to these numbers.
pub mod metadata_2_7 {
    pub const TUPLE: u32 = 2;
    pub const LOCAL_TUPLE: u32 = 3;
    pub const NAMED_LIST: u32 = 5;
    pub const ATTACHMENT: u32 = 7;
}
