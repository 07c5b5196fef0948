import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { select } from "../api/records";
import { pipelineOf, type Pipeline, type StatusRow } from "./model";

export const POLL_MS = 2000;

export function usePipeline(): UseQueryResult<Pipeline> {
  return useQuery({
    queryKey: ["pipeline"],
    queryFn: () =>
      select<StatusRow>("SELECT * FROM TABLE(SNOWFLAKE.INFORMATION_SCHEMA.PIPELINE_STATUS())"),
    select: pipelineOf,
    refetchInterval: POLL_MS,
    refetchOnWindowFocus: true,
  });
}
