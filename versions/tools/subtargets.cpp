// Asks a back end which bits each processor and each feature sets. processors.py compiles this against each release.
//
// With a triple as its argument it prints the back end's own list of names to standard error. Then, for each name on
// standard input, `+avx2` or `haswell`, it prints that name and its bits.

#include <iostream>
#include <string>

#include "llvm/Config/llvm-config.h"
#include "llvm/MC/MCSubtargetInfo.h"
#if LLVM_VERSION_MAJOR >= 14
#include "llvm/MC/TargetRegistry.h"
#else
#include "llvm/Support/TargetRegistry.h"
#endif

#define LLVM_TARGET(Name)                                   \
    extern "C" void LLVMInitialize##Name##TargetInfo();     \
    extern "C" void LLVMInitialize##Name##TargetMC();
#include "llvm/Config/Targets.def"

static void select(llvm::MCSubtargetInfo &subtarget, const std::string &processor, const std::string &features) {
#if LLVM_VERSION_MAJOR >= 12
    subtarget.setDefaultFeatures(processor, processor, features);
#else
    subtarget.setDefaultFeatures(processor, features);
#endif
}

int main(int, char **arguments) {
#define LLVM_TARGET(Name) LLVMInitialize##Name##TargetInfo(); LLVMInitialize##Name##TargetMC();
#include "llvm/Config/Targets.def"
#if LLVM_VERSION_MAJOR >= 22
    llvm::Triple triple(arguments[1]);
#else
    std::string triple(arguments[1]);
#endif
    std::string error;
    const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, error);
    if (!target) {
        return 0;
    }
    llvm::MCSubtargetInfo *subtarget = target->createMCSubtargetInfo(triple, "", "");
    select(*subtarget, "", "+help");
    for (std::string name; std::cin >> name;) {
        bool is_feature = name[0] == '+';
        select(*subtarget, is_feature ? "" : name, is_feature ? name : "");
        std::cout << name;
        for (unsigned bit = 0; bit < subtarget->getFeatureBits().size(); bit++) {
            if (subtarget->getFeatureBits()[bit]) {
                std::cout << ' ' << bit;
            }
        }
        std::cout << '\n';
    }
}
