timeoutSec: 45
