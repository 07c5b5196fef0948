manifest_version: 2
type: DCM_PROJECT
default_target: DEV

targets:
  DEV:
    project_name: MAIN.PUBLIC.FERRIES_DEV
    project_owner: ACCOUNTADMIN
    templating_config: DEV
  PROD:
    project_name: MAIN.PUBLIC.FERRIES_PROD
    project_owner: ACCOUNTADMIN
    templating_config: PROD

templating:
  defaults:
    # The second release: deploy with -D with_occupancy=true.
    with_occupancy: false
  configurations:
    DEV:
      db: FERRIES_DEV
      lag: 1 hour
      retention_days: 1
      teams: [developers]
    PROD:
      db: FERRIES
      lag: 1 minute
      retention_days: 30
      teams: [finance, timetabling]
