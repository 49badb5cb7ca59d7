#include "core/islands/rules/tuning.h"

namespace hearsay::islands {

Tuning::Tuning(const Content& content)
    : years(content["time"]["years"].whole(0, Date::last_year - 1)),
      ocean{{content["ocean"]}},
      life{{content["life"]}},
      disease{{content["disease"]}},
      social{{content["society"]}},
      crime{{content["crime"]}},
      mind{{content["mind"]}},
      settlements{{content["settlements"]}},
      harbors{{content["harbors"]}},
      sailing{{content["sailing"]}},
      mutiny{{content["mutiny"]}},
      artifacts{{content["artifacts"]}},
      language{{content["language"]}},
      whales{{content["whales"]}},
      names{{content["coinage"]}} {}

}  // namespace hearsay::islands
