#ifndef SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_LIBRARY_H_
#define SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_LIBRARY_H_

// SpiderMonkey's rooted pointers put their own addresses on a list.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
#include <js/Array.h>
#include <js/CharacterEncoding.h>
#include <js/CompilationAndEvaluation.h>
#include <js/Conversions.h>
#include <js/Exception.h>
#include <js/Initialization.h>
#include <js/JSON.h>
#include <js/Object.h>
#include <js/Promise.h>
#include <js/SourceText.h>
#include <js/experimental/JSStencil.h>
#include <js/friend/ErrorMessages.h>
#include <jsapi.h>
#include <jsfriendapi.h>
#pragma GCC diagnostic pop

#endif  // SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_LIBRARY_H_
