from bot.community.maintenance.retention import PROMISED_HOURS as PROMISED_HOURS
