from bot.community.maintenance.retention import SWEEP_SECONDS as SWEEP_SECONDS
