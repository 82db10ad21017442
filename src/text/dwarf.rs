//! Names for the numbers in debug info. `llvm-as` takes a number for any of them, so only names that it has known
//! since LLVM 14 are here.

/// The names of an enumeration, in runs of consecutive numbers. `-` is a gap.
pub struct Enumeration {
    prefix: &'static str,
    runs: &'static [(u64, &'static str)],
}

impl Enumeration {
    /// The name of a number, or else its digits.
    pub fn name(&self, number: u64) -> String {
        let in_run = |&(first, names): &(u64, &'static str)| {
            names.split_ascii_whitespace().nth(number.checked_sub(first)?.try_into().ok()?)
        };
        match self.runs.iter().rfind(|(first, _)| *first <= number).and_then(in_run) {
            None | Some("-") => number.to_string(),
            Some(name) => format!("{}{name}", self.prefix),
        }
    }
}

pub const TAGS: Enumeration = Enumeration {
    prefix: "DW_TAG_",
    runs: &[
        (0x01, "array_type class_type entry_point enumeration_type formal_parameter - - imported_declaration"),
        (0x0A, "label lexical_block - member - pointer_type reference_type compile_unit string_type structure_type"),
        (0x15, "subroutine_type typedef union_type unspecified_parameters variant common_block common_inclusion"),
        (0x1C, "inheritance inlined_subroutine module ptr_to_member_type set_type subrange_type - - base_type"),
        (0x26, "const_type constant enumerator file_type friend namelist namelist_item packed_type subprogram"),
        (0x2F, "template_type_parameter template_value_parameter thrown_type - variant_part variable volatile_type"),
        (0x37, "restrict_type interface_type namespace imported_module unspecified_type partial_unit imported_unit"),
        (0x42, "rvalue_reference_type template_alias coarray_type generic_subrange dynamic_type atomic_type"),
        (0x4B, "immutable_type"),
        (0x4106, "GNU_template_template_param GNU_template_parameter_pack"),
    ],
};

pub const ENCODINGS: Enumeration = Enumeration {
    prefix: "DW_ATE_",
    runs: &[
        (0x01, "address boolean complex_float float signed signed_char unsigned unsigned_char imaginary_float"),
        (0x0A, "packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float UTF UCS ASCII"),
    ],
};

pub const LANGUAGES: Enumeration = Enumeration {
    prefix: "DW_LANG_",
    runs: &[
        (0x01, "C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99 Ada95 Fortran95"),
        (0x0F, "PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03 C_plus_plus_11 OCaml"),
        (0x1C, "Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript"),
    ],
};

pub const MACRO_TYPES: Enumeration =
    Enumeration { prefix: "DW_MACINFO_", runs: &[(1, "define undef start_file end_file")] };
pub const CHECKSUM_KINDS: Enumeration = Enumeration { prefix: "CSK_", runs: &[(1, "MD5 SHA1 SHA256")] };
pub const EMISSION_KINDS: Enumeration =
    Enumeration { prefix: "", runs: &[(0, "NoDebug FullDebug LineTablesOnly DebugDirectivesOnly")] };
pub const NAME_TABLE_KINDS: Enumeration = Enumeration { prefix: "", runs: &[(0, "Default GNU None")] };
pub const FIXED_POINT_KINDS: Enumeration = Enumeration { prefix: "", runs: &[(0, "Binary Decimal Rational")] };

/// Bits whose meaning has changed between releases stay numbers.
#[rustfmt::skip]
pub const FLAGS: &[(u64, &str)] = &[
    (3, "Public"), (1, "Private"), (2, "Protected"), (1 << 2, "FwdDecl"), (1 << 3, "AppleBlock"), (1 << 5, "Virtual"),
    (1 << 6, "Artificial"), (1 << 7, "Explicit"), (1 << 8, "Prototyped"), (1 << 9, "ObjcClassComplete"),
    (1 << 10, "ObjectPointer"), (1 << 11, "Vector"), (1 << 12, "StaticMember"), (1 << 13, "LValueReference"),
    (1 << 14, "RValueReference"), (3 << 16, "VirtualInheritance"), (1 << 16, "SingleInheritance"),
    (2 << 16, "MultipleInheritance"), (1 << 18, "IntroducedVirtual"), (1 << 19, "BitField"), (1 << 20, "NoReturn"),
    (1 << 22, "TypePassByValue"), (1 << 23, "TypePassByReference"), (1 << 24, "EnumClass"), (1 << 25, "Thunk"),
    (1 << 27, "BigEndian"), (1 << 28, "LittleEndian"), (1 << 29, "AllCallsDescribed"),
];

#[rustfmt::skip]
pub const SUBPROGRAM_FLAGS: &[(u64, &str)] = &[
    (1, "Virtual"), (2, "PureVirtual"), (1 << 2, "LocalToUnit"), (1 << 3, "Definition"), (1 << 4, "Optimized"),
    (1 << 5, "Pure"), (1 << 6, "Elemental"), (1 << 7, "Recursive"), (1 << 8, "MainSubprogram"), (1 << 9, "Deleted"),
    (1 << 11, "ObjCDirect"),
];
