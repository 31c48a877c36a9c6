from bot.scheduler import LONGEST_SLEEP as LONGEST_SLEEP
from bot.scheduler import Job

Agenda = Job
