manifest_version: 2
type: DCM_PROJECT
