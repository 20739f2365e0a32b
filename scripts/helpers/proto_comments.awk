# Names each field, enum value and call of .proto files with no comment above it.
/^[ \t]*(syntax|package|import|option|reserved)[ \t]/ { commented = 0; next }
/^[ \t]*\/\// { commented = 1; next }
/=[ \t]*-?[0-9]+[ \t]*[;[]/ || /^[ \t]*rpc[ \t]/ {
  if (!commented) {
    printf "%s:%d: needs a comment:%s\n", FILENAME, FNR, $0
    failed = 1
  }
}
{ commented = 0 }
END { exit failed }
