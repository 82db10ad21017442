; 22 has: -A5-G1-ni:7
target datalayout = "e-p:64:64-p1:64:64-p5:32:32-i64:64-n32:64-S32-A5-ni:7"
target triple = "amdgcn-amd-amdhsa"
