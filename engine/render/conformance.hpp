#pragma once

#include <lucivox/render/renderer.hpp>

namespace lucivox {

struct CheckResult {
    enum class Verdict { Passed, Failed, Skipped };

    std::string claim;
    Verdict verdict = Verdict::Passed;
    std::string detail;  ///< why it failed or was skipped
};

/// Tries a plugin on small generated scenes, for what every plugin should do. Both renderers must
/// know the plugin; `gpu` is null where there is none.
[[nodiscard]] std::vector<CheckResult> checkPlugin(const std::string& plugin, Renderer& cpu,
                                                   Renderer* gpu);

}  // namespace lucivox
